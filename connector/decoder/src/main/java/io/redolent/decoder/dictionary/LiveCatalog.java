package io.redolent.decoder.dictionary;

import io.redolent.decoder.RedoException;
import io.redolent.decoder.Scn;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the dictionary of the container that a connection is in, with flashback queries as of one SCN. */
public final class LiveCatalog {
    private static final int FETCH_SIZE = 5000;
    /** ORA-00942 and ORA-01031; ORA-41900 from 23ai on. */
    private static final List<Integer> MISSING_PRIVILEGE = List.of(942, 1031, 41900);
    /** ORA-01555, ORA-01466, ORA-08180 and ORA-08181. */
    private static final List<Integer> OUT_OF_REACH = List.of(1555, 1466, 8180, 8181);

    private final Connection connection;
    private final Catalog catalog = new Catalog();

    private interface Rows<T> {
        T read(ResultSet rows) throws SQLException;
    }

    private LiveCatalog(Connection connection) {
        this.connection = connection;
    }

    /** As of an SCN, or of now. Transactions that were open at a past SCN and have ended since cannot be seen. */
    public static Dictionary load(Connection connection, @Nullable Scn asOf) {
        LiveCatalog live = new LiveCatalog(connection);
        DatabaseFacts facts = live.facts(asOf);
        for (CatalogTable table : CatalogTable.values()) {
            live.copy(table, facts.validAt());
        }
        return new Dictionary(facts, live.catalog);
    }

    /** Leaves out the rows that the dictionary would not keep. */
    static String condition(CatalogTable table, Scn scn) {
        return switch (table) {
            case SEG ->
                "BITAND(SPARE1, " + Codes.SEGMENT_COMPRESSED + ") > 0 AND BITAND(SPARE1, " + Codes.SEGMENT_COLUMNAR
                        + ") > 0";
            case OBJ ->
                Codes.KEPT_OBJECT_TYPES.stream()
                        .map(String::valueOf)
                        .collect(Collectors.joining(", ", "TYPE# IN (", ") AND REMOTEOWNER IS NULL"));
            case COL -> "OBJ# IN (SELECT OBJ# FROM SYS.TAB$ AS OF SCN " + scn + ")";
            default -> "1 = 1";
        };
    }

    private DatabaseFacts facts(@Nullable Scn asOf) {
        // In this order, no transaction that is open at the second SCN began before both of the others.
        long first = currentScn();
        String oldest = value("GV_$TRANSACTION", "SELECT MIN(START_SCN) FROM GV$TRANSACTION WHERE START_SCN > 0");
        long scn = asOf == null ? currentScn() : asOf.value();
        long restart = Math.min(scn, oldest.isEmpty() ? first : Math.min(first, Long.parseLong(oldest)));
        Map<String, String> database = firstRow("V_$DATABASE", "SELECT * FROM V$DATABASE");
        Map<String, String> facts = new HashMap<>();
        facts.put(DatabaseFacts.SCN, Long.toString(scn));
        facts.put(DatabaseFacts.RESTART_SCN, Long.toString(restart));
        facts.put(DatabaseFacts.DATABASE_ID, database.getOrDefault("DBID", ""));
        facts.put(
                DatabaseFacts.RESETLOGS_ID,
                value(
                        "V_$DATABASE_INCARNATION",
                        "SELECT RESETLOGS_ID FROM V$DATABASE_INCARNATION WHERE STATUS = 'CURRENT'"));
        facts.put(
                DatabaseFacts.THREADS,
                value(
                        "V_$THREAD",
                        "SELECT LISTAGG(THREAD#, ',') WITHIN GROUP (ORDER BY THREAD#)"
                                + " FROM V$THREAD WHERE ENABLED <> 'DISABLED'"));
        facts.put(
                DatabaseFacts.CHARACTER_SET,
                value(
                        "NLS_DATABASE_PARAMETERS",
                        "SELECT VALUE FROM NLS_DATABASE_PARAMETERS WHERE PARAMETER = 'NLS_CHARACTERSET'"));
        facts.put(DatabaseFacts.TIME_ZONE, value("DUAL", "SELECT DBTIMEZONE FROM DUAL"));
        Map<String, String> own = Map.of();
        if ("YES".equals(database.get("CDB"))) {
            facts.put(DatabaseFacts.CONTAINER_ID, value("DUAL", "SELECT SYS_CONTEXT('USERENV', 'CON_ID') FROM DUAL"));
            facts.put(
                    DatabaseFacts.CONTAINER_NAME, value("DUAL", "SELECT SYS_CONTEXT('USERENV', 'CON_NAME') FROM DUAL"));
            own = firstRow("DBA_SUPPLEMENTAL_LOGGING", "SELECT PRIMARY_KEY, ALL_COLUMN FROM DBA_SUPPLEMENTAL_LOGGING");
        }
        facts.put(
                DatabaseFacts.LOGS_PRIMARY_KEY,
                either(database.get("SUPPLEMENTAL_LOG_DATA_PK"), own.get("PRIMARY_KEY")));
        facts.put(DatabaseFacts.LOGS_ALL, either(database.get("SUPPLEMENTAL_LOG_DATA_ALL"), own.get("ALL_COLUMN")));
        try {
            return DatabaseFacts.of(facts);
        } catch (RedoException e) {
            throw new RedoException("The catalog cannot be used: " + e.getMessage(), e);
        }
    }

    /** A PDB adds to the logging of the root. */
    private static String either(@Nullable String root, @Nullable String own) {
        return DatabaseFacts.flag("YES".equals(root) || "YES".equals(own));
    }

    private long currentScn() {
        return Long.parseLong(value("V_$DATABASE", "SELECT CURRENT_SCN FROM V$DATABASE"));
    }

    private void copy(CatalogTable table, Scn scn) {
        String name = table.oracleName();
        List<String> present = query(name, "SELECT * FROM SYS." + name + " WHERE 1 = 0", LiveCatalog::columnNames);
        List<Field> fields = table.fields().stream()
                .filter(field -> !field.isOurs() && present.contains(field.columnName()))
                .toList();
        String sql = "SELECT ROWIDTOCHAR(ROWID), "
                + fields.stream().map(Field::columnName).collect(Collectors.joining(", ")) + " FROM SYS." + name
                + " AS OF SCN " + scn + " WHERE " + condition(table, scn);
        query(name, sql, rows -> {
            while (rows.next()) {
                catalog.add(row(table, fields, rows));
            }
            return catalog;
        });
    }

    private static CatalogRow row(CatalogTable table, List<Field> fields, ResultSet rows) throws SQLException {
        CatalogRow.Builder row = CatalogRow.of(table).rowId(RowAddress.parse(rows.getString(1)));
        int column = 2;
        for (Field field : fields) {
            switch (field) {
                case NAME -> row.text(rows.getString(column));
                case BINARYDEFVAL -> row.binary(Objects.requireNonNullElse(rows.getBytes(column), new byte[0]));
                default -> {
                    BigDecimal value = rows.getBigDecimal(column);
                    row.set(field, value == null ? null : value.toBigInteger());
                }
            }
            column++;
        }
        return row.build();
    }

    private String value(String source, String sql) {
        return firstRow(source, sql).values().stream().findFirst().orElse("");
    }

    private Map<String, String> firstRow(String source, String sql) {
        return query(source, sql, rows -> {
            Map<String, String> row = new HashMap<>();
            if (rows.next()) {
                for (String column : columnNames(rows)) {
                    row.put(column, Objects.toString(rows.getString(column), ""));
                }
            }
            return row;
        });
    }

    private static List<String> columnNames(ResultSet rows) throws SQLException {
        ResultSetMetaData columns = rows.getMetaData();
        List<String> names = new ArrayList<>();
        for (int i = 1; i <= columns.getColumnCount(); i++) {
            names.add(columns.getColumnLabel(i));
        }
        return names;
    }

    private <T> T query(String source, String sql, Rows<T> reader) {
        try (Statement statement = connection.createStatement()) {
            statement.setFetchSize(FETCH_SIZE);
            try (ResultSet rows = statement.executeQuery(sql)) {
                return reader.read(rows);
            }
        } catch (SQLException e) {
            throw new RedoException("SYS." + source + " cannot be read: " + e.getMessage() + wayOn(source, e), e);
        }
    }

    private static String wayOn(String source, SQLException e) {
        if (MISSING_PRIVILEGE.contains(e.getErrorCode())) {
            String privileges = CatalogTable.named(source) == null ? "SELECT" : "SELECT, FLASHBACK";
            return " Run as SYS: GRANT " + privileges + " ON SYS." + source + " TO <user>;";
        }
        return OUT_OF_REACH.contains(e.getErrorCode())
                ? " Undo does not reach that SCN. Start at a later one, or use an extract that was made before it."
                : "";
    }
}
