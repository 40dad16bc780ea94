package io.redolent.decoder.dictionary;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.carrotsearch.hppc.LongHashSet;
import io.redolent.decoder.Scn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the body that extracts, exports and history records share.
 *
 * <pre>
 * P|scn|2266634                        a property
 * T|USER$|USER#|NAME|SPARE1            the columns of a table's rows; unknown ones are ignored
 * USER$|AAAAAKAAAAAAADRAAA|0|535953|   a row: ROWID, then values. Text is hex of UTF-8, NULL is empty, unknown is ?
 * X|73538                              in history: forget an entry's rows
 * </pre>
 */
final class DictionaryTextReader {
    static final String UNKNOWN = "?";

    private final Catalog catalog;
    private final Map<String, String> properties = new HashMap<>();
    private final Map<String, Declaration> declarations = new HashMap<>();

    private final LongHashSet replaced = new LongHashSet();

    private record Declaration(@Nullable CatalogTable table, List<@Nullable Field> fields) {}

    DictionaryTextReader(Catalog catalog) {
        this.catalog = catalog;
    }

    /** Throws IllegalArgumentException for a line that is malformed. */
    void read(String line) {
        String[] values = line.split("\\|", -1);
        if (values.length < 2) {
            throw new IllegalArgumentException("a line has no values");
        }
        switch (values[0]) {
            case "P" -> properties.put(values[1], values.length > 2 ? values[2] : "");
            case "T" -> declare(values);
            case "X" -> {
                replaced.add(Long.parseLong(values[1]));
                catalog.removeEntry(Long.parseLong(values[1]));
            }
            default -> readRow(values);
        }
    }

    DatabaseFacts facts() {
        return DatabaseFacts.of(properties);
    }

    /** Whether the properties so far show an SCN no later than this. */
    boolean isAtOrBefore(Scn scn) {
        String own = properties.getOrDefault(DatabaseFacts.SCN, "");
        return own.matches("\\d{1,18}") && Long.parseLong(own) <= scn.value();
    }

    long[] replacedEntries() {
        return replaced.toArray();
    }

    private void declare(String[] values) {
        CatalogTable table = CatalogTable.named(values[1]);
        List<@Nullable Field> fields = new ArrayList<>();
        for (int i = 2; i < values.length; i++) {
            fields.add(table == null ? null : table.field(values[i]));
        }
        declarations.put(values[1], new Declaration(table, fields));
    }

    private void readRow(String[] values) {
        Declaration declaration = declarations.get(values[0]);
        if (declaration == null || declaration.fields().size() != values.length - 2) {
            throw new IllegalArgumentException("a row does not have the columns that were declared");
        }
        if (declaration.table() == null) {
            return;
        }
        CatalogRow.Builder row = CatalogRow.of(declaration.table());
        if (!values[1].equals(UNKNOWN)) {
            row.rowId(RowAddress.parse(values[1]));
        }
        for (int i = 2; i < values.length; i++) {
            Field field = declaration.fields().get(i - 2);
            if (field != null && !values[i].equals(UNKNOWN)) {
                set(row, field, values[i]);
            }
        }
        catalog.add(row.build());
    }

    private static void set(CatalogRow.Builder row, Field field, String value) {
        switch (field) {
            case NAME -> row.text(new String(HexFormat.of().parseHex(value), UTF_8));
            case BINARYDEFVAL -> row.binary(HexFormat.of().parseHex(value));
            default -> row.parse(field, value);
        }
    }
}
