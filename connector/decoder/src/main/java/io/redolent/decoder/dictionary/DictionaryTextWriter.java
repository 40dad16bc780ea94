package io.redolent.decoder.dictionary;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Writes the lines that {@link DictionaryTextReader} reads. */
final class DictionaryTextWriter {
    private final Consumer<String> lines;
    private final Set<CatalogTable> declared = EnumSet.noneOf(CatalogTable.class);

    DictionaryTextWriter(Consumer<String> lines) {
        this.lines = lines;
    }

    void facts(DatabaseFacts facts) {
        facts.properties().forEach((name, value) -> lines.accept("P|" + name + "|" + value));
    }

    /** Says that the rows that follow replace all of an entry's. */
    void replacement(long entry) {
        lines.accept("X|" + entry);
    }

    void rows(List<CatalogRow> rows) {
        for (CatalogRow row : rows) {
            CatalogTable table = row.table();
            if (declared.add(table)) {
                lines.accept(table.fields().stream()
                        .map(Field::columnName)
                        .collect(Collectors.joining("|", "T|" + table.oracleName() + "|", "")));
            }
            StringBuilder line = new StringBuilder(table.oracleName()).append('|');
            line.append(
                    row.rowId() == CatalogRow.UNKNOWN ? DictionaryTextReader.UNKNOWN : RowAddress.format(row.rowId()));
            for (Field field : table.fields()) {
                line.append('|').append(value(row, field));
            }
            lines.accept(line.toString());
        }
    }

    private static String value(CatalogRow row, Field field) {
        if (!row.tells(field)) {
            return DictionaryTextReader.UNKNOWN;
        }
        return switch (field) {
            case NAME -> HexFormat.of().withUpperCase().formatHex(row.text().getBytes(UTF_8));
            case BINARYDEFVAL -> row.text();
            default -> row.hasValue(field) ? Long.toString(row.raw(field)) : "";
        };
    }
}
