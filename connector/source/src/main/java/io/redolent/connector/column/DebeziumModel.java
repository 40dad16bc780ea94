package io.redolent.connector.column;

import io.debezium.relational.ColumnEditor;
import io.debezium.relational.TableId;
import io.redolent.decoder.dictionary.Column;
import io.redolent.decoder.dictionary.Table;
import io.redolent.decoder.value.ColumnType;
import io.redolent.decoder.value.DataType;
import java.sql.Types;
import oracle.jdbc.OracleTypes;

/** Our tables and columns as Debezium's, for its column rules, topic names and schema change events. */
public final class DebeziumModel {
    private DebeziumModel() {}

    public static TableId idOf(String database, Table table) {
        return new TableId(database, table.owner(), table.name());
    }

    public static ColumnEditor columnOf(Column column) {
        ColumnType type = column.type();
        ColumnEditor editor = io.debezium.relational.Column.editor()
                .name(column.name())
                .type(type.dataType().sqlName())
                .jdbcType(jdbcType(type.dataType()))
                .optional(column.nullable())
                .scale(type.scale());
        if (type.precision() != null) {
            editor.length(type.precision());
        } else if (hasLength(type.dataType())) {
            editor.length(column.characterLength() > 0 ? column.characterLength() : type.length());
        }
        return editor;
    }

    private static boolean hasLength(DataType type) {
        return switch (type) {
            case VARCHAR2, NVARCHAR2, CHAR, NCHAR, RAW -> true;
            default -> false;
        };
    }

    private static int jdbcType(DataType type) {
        return switch (type) {
            case VARCHAR2 -> Types.VARCHAR;
            case NVARCHAR2 -> Types.NVARCHAR;
            case CHAR -> Types.CHAR;
            case NCHAR -> Types.NCHAR;
            case LONG -> Types.LONGVARCHAR;
            case CLOB -> Types.CLOB;
            case NCLOB -> Types.NCLOB;
            case XMLTYPE -> Types.SQLXML;
            case NUMBER -> Types.NUMERIC;
            case FLOAT -> Types.FLOAT;
            case BINARY_FLOAT -> OracleTypes.BINARY_FLOAT;
            case BINARY_DOUBLE -> OracleTypes.BINARY_DOUBLE;
            case DATE, TIMESTAMP -> Types.TIMESTAMP;
            case TIMESTAMP_WITH_TIME_ZONE -> OracleTypes.TIMESTAMPTZ;
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> OracleTypes.TIMESTAMPLTZ;
            case INTERVAL_YEAR_TO_MONTH -> OracleTypes.INTERVALYM;
            case INTERVAL_DAY_TO_SECOND -> OracleTypes.INTERVALDS;
            case RAW -> Types.VARBINARY;
            case LONG_RAW -> Types.LONGVARBINARY;
            case BLOB -> Types.BLOB;
            case BOOLEAN -> Types.BOOLEAN;
            case ROWID, UROWID -> Types.ROWID;
            case JSON, VECTOR, UNSUPPORTED -> Types.OTHER;
        };
    }
}
