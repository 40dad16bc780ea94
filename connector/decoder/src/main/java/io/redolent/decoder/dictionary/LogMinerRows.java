package io.redolent.decoder.dictionary;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.carrotsearch.hppc.IntIntHashMap;
import io.redolent.decoder.RedoException;
import io.redolent.decoder.Scn;
import io.redolent.decoder.value.CharacterSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Collects the rows of a dictionary that LogMiner made, whether in redo or as a flat file. Values come as text, with
 * one character for each byte, because the row that names the character set may come last.
 */
final class LogMinerRows {
    private final List<CatalogRow> rows = new ArrayList<>();
    private final Map<String, String> database = new HashMap<>();
    private final Map<String, String> properties = new HashMap<>();

    private final IntIntHashMap segments = new IntIntHashMap();

    /** Whether rows of this table, named as in SYS, are of any use. */
    static boolean wants(String table) {
        return table.equals("DICTIONARY")
                || table.equals("DICTIONARY$")
                || table.equals("PROPS$")
                || catalogTable(table) != null;
    }

    /** @param values by column name; empty for NULL */
    void add(String table, Map<String, String> values) {
        CatalogTable known = catalogTable(table);
        if (known != null) {
            rows.add(row(known, values));
        } else if (table.equals("PROPS$")) {
            properties.put(values.getOrDefault("NAME", ""), values.getOrDefault("VALUE$", ""));
        } else {
            database.putAll(values);
        }
    }

    /** A build's own rows follow its SCN in redo, and must not be taken for a load into some captured table. */
    void place(int objectId, int dataObjectId) {
        segments.put(objectId, dataObjectId);
    }

    /** 0 if the rows name no PDB. */
    int statedContainer() {
        return (int) number("PDB_ID");
    }

    /** @param scn stands in if the rows give none */
    Dictionary finish(Scn scn, int containerId) {
        if (database.isEmpty()) {
            throw new RedoException("it has no row that describes the database");
        }
        DatabaseFacts facts = facts(scn, containerId);
        Catalog catalog = new Catalog();
        for (CatalogRow row : rows) {
            catalog.add(placed(decodeName(row, facts.characterSet())));
        }
        requireWhole(catalog);
        return new Dictionary(facts, catalog);
    }

    private static @Nullable CatalogTable catalogTable(String name) {
        CatalogTable table = CatalogTable.named(name);
        return table != null && table.isFollowed() ? table : null;
    }

    private static CatalogRow row(CatalogTable table, Map<String, String> values) {
        CatalogRow.Builder row = CatalogRow.of(table);
        for (Field field : table.fields()) {
            String value =
                    values.get(field == Field.SPARE2 && values.containsKey("OBJV#") ? "OBJV#" : field.columnName());
            if (value == null || field == Field.BINARYDEFVAL) {
                continue;
            }
            try {
                if (field == Field.NAME) {
                    row.text(value);
                } else {
                    row.parse(field, value);
                }
            } catch (NumberFormatException e) {
                throw new RedoException(table.oracleName() + "." + field.columnName() + " is not a number", e);
            }
        }
        return row.build();
    }

    /** Neither form tells what the whole database logs, so those properties stay out. */
    private DatabaseFacts facts(Scn fallback, int containerId) {
        long scn = number("DB_DICT_SCN");
        long oldest = number("DB_TXN_SCNWRP") << Integer.SIZE | number("DB_TXN_SCNBAS");
        String zone = properties.getOrDefault("DBTIMEZONE", "");
        Map<String, String> facts = new HashMap<>();
        facts.put(DatabaseFacts.SCN, Long.toString(scn > 0 ? scn : fallback.value() > 0 ? fallback.value() : oldest));
        facts.put(DatabaseFacts.RESTART_SCN, oldest > 0 ? Long.toString(oldest) : "");
        facts.put(DatabaseFacts.DATABASE_ID, database.getOrDefault("DB_ID", ""));
        facts.put(DatabaseFacts.CONTAINER_ID, Integer.toString(containerId));
        facts.put(DatabaseFacts.CONTAINER_NAME, database.getOrDefault("PDB_NAME", ""));
        facts.put(
                DatabaseFacts.CHARACTER_SET,
                properties.getOrDefault("NLS_CHARACTERSET", database.getOrDefault("DB_CHARACTER_SET", "")));
        // PROPS$ leaves out the sign of 00:00.
        facts.put(DatabaseFacts.TIME_ZONE, zone.matches("\\d.*") ? "+" + zone : zone);
        return DatabaseFacts.of(facts);
    }

    private long number(String column) {
        String value = database.getOrDefault(column, "");
        try {
            return value.isEmpty() ? 0 : Long.parseLong(value);
        } catch (NumberFormatException e) {
            throw new RedoException("its " + column + " is not a number", e);
        }
    }

    private CatalogRow placed(CatalogRow row) {
        return row.table() == CatalogTable.OBJ && segments.containsKey(row.id())
                ? row.copy().set(Field.DATAOBJ, segments.get(row.id())).build()
                : row;
    }

    private static CatalogRow decodeName(CatalogRow row, CharacterSet characterSet) {
        if (!row.table().has(Field.NAME)) {
            return row;
        }
        byte[] bytes = row.text().getBytes(ISO_8859_1);
        String name = characterSet.decode(bytes, 0, bytes.length);
        return name.equals(row.text()) ? row : row.copy().text(name).build();
    }

    /** Neither form has a checksum, so its rows must vouch for each other. */
    private static void requireWhole(Catalog catalog) {
        boolean anyTable = false;
        for (long entry : catalog.entries()) {
            List<CatalogRow> rows = catalog.entry(entry);
            anyTable |= Catalog.first(CatalogTable.TAB, rows) != null;
            for (CatalogRow row : rows) {
                String missing = missingFor(row, rows, catalog);
                if (missing != null) {
                    throw new RedoException("it is incomplete: object " + row.id() + " has no row in " + missing);
                }
            }
        }
        if (!anyTable) {
            throw new RedoException("it is incomplete: it has no rows of TAB$");
        }
    }

    private static @Nullable String missingFor(CatalogRow row, List<CatalogRow> entry, Catalog catalog) {
        if (row.table() == CatalogTable.TAB) {
            CatalogRow object = Catalog.first(CatalogTable.OBJ, entry);
            if (object == null) {
                return "OBJ$";
            }
            if (catalog.row(CatalogTable.USER, object.number(Field.OWNER)) == null) {
                return "USER$";
            }
            // An index-organized table's overflow has no columns of its own.
            boolean needsColumns = !row.hasAny(Field.PROPERTY, Codes.TABLE_OVERFLOW);
            return needsColumns && Catalog.first(CatalogTable.COL, entry) == null ? "COL$" : null;
        }
        if (row.isObjectOfType(Codes.TABLE) && Catalog.first(CatalogTable.TAB, entry) == null) {
            // A table of another database, named through a link, has no columns either.
            return Catalog.first(CatalogTable.COL, entry) == null ? null : "TAB$";
        }
        if (row.isObjectOfType(Codes.TABLE_PARTITION) || row.isObjectOfType(Codes.TABLE_SUBPARTITION)) {
            return entry.stream().anyMatch(other -> other.table().isPartition()) ? null : "a table of partitions";
        }
        boolean primaryKey = row.table() == CatalogTable.CDEF && row.number(Field.TYPE) == Codes.PRIMARY_KEY;
        return primaryKey && TableKeys.primaryKeyLength(catalog, row.id()) == 0 ? "CCOL$" : null;
    }
}
