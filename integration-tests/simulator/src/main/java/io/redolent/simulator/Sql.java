package io.redolent.simulator;

import io.redolent.simulator.value.Cell;
import io.redolent.simulator.value.Type;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Pieces of the statement text that DDL markers carry. */
final class Sql {
    private Sql() {}

    static String quoted(String name) {
        return '"' + name + '"';
    }

    static String name(Table table) {
        return quoted(table.owner()) + "." + quoted(table.name());
    }

    static String list(List<String> columns) {
        return columns.stream().map(Sql::quoted).collect(Collectors.joining(", ", "(", ")"));
    }

    static String bound(long high) {
        return high == Long.MAX_VALUE ? "MAXVALUE" : Long.toString(high);
    }

    static String literal(Type type, Cell cell) {
        return type.kind() == Type.Kind.NUMBER
                ? cell.text(type)
                : "'" + cell.text(type).replace("'", "''") + "'";
    }

    /** Columns and key. Storage is left out. */
    static String create(Table table) {
        StringJoiner parts = new StringJoiner(", ", "CREATE TABLE " + name(table) + " (", ")");
        for (Column column : table.columns()) {
            parts.add(quoted(column.name()) + " " + type(column.type()) + (column.notNull() ? " NOT NULL" : ""));
        }
        if (!table.spec.key.isEmpty()) {
            parts.add((table.spec.primaryKey ? "PRIMARY KEY " : "UNIQUE ") + list(table.spec.key));
        }
        return parts.toString();
    }

    static String type(Type type) {
        String national = type.national() ? "N" : "";
        String length = "(" + type.length() / (type.national() ? 2 : 1) + ")";
        String timestamp = "TIMESTAMP(" + type.scale() + ")";
        return switch (type.kind()) {
            case NUMBER ->
                type.precision() == null
                        ? "NUMBER"
                        : type.scale() == null ? "FLOAT" : "NUMBER(" + type.precision() + "," + type.scale() + ")";
            case TEXT -> type.isLong() ? "LONG" : national + "VARCHAR2" + length;
            case CHAR -> national + "CHAR" + length;
            case CLOB -> national + "CLOB";
            case BINARY -> type.isLong() ? "LONG RAW" : type.equals(Type.BLOB) ? "BLOB" : "RAW" + length;
            case TIMESTAMP -> timestamp;
            case TIMESTAMP_TZ -> timestamp + " WITH TIME ZONE";
            case TIMESTAMP_LOCAL_TZ -> timestamp + " WITH LOCAL TIME ZONE";
            case INTERVAL_MONTHS -> "INTERVAL YEAR(9) TO MONTH";
            case INTERVAL_SECONDS -> "INTERVAL DAY(9) TO SECOND(9)";
            case FLOAT, DOUBLE -> "BINARY_" + type.kind();
            case DATE, BOOLEAN, ROWID, UROWID, JSON, VECTOR -> type.kind().name();
        };
    }
}
