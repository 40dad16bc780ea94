package io.redolent.converters.transforms;

import io.redolent.converters.transforms.TargetType.Storage;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** New columns get types with no limit, so a column that Oracle widens needs no ALTER. */
final class PostgresDialect implements Dialect {
    @Override
    public String name(String sourceName) {
        return Dialect.shorten(sourceName.toLowerCase(Locale.ROOT));
    }

    @Override
    public String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    @Override
    public String literal(Object value) {
        String text = value instanceof byte[] bytes ? "\\x" + HexFormat.of().formatHex(bytes) : Values.text(value);
        return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
    }

    @Override
    public String currentSchemaFunction() {
        return "current_schema()";
    }

    @Override
    public String lockQuery() {
        return "SELECT pg_advisory_lock(hashtext('redolent'))";
    }

    @Override
    public boolean holdsNul() {
        return false;
    }

    @Override
    public boolean upsertsByAnyUniqueIndex() {
        return false;
    }

    @Override
    public boolean comparesExactly(@Nullable String collation) {
        return true;
    }

    @Override
    public TargetType type(SourceTable.Column column, int keySize) {
        String name = switch (column.type()) {
            case BOOLEAN -> "boolean";
            case INTEGER -> "bigint";
            case DECIMAL, ANY_NUMBER -> "numeric";
            case FLOAT -> "real";
            case DOUBLE -> "double precision";
            case MILLISECONDS, MICROSECONDS, ISO_TIMESTAMP -> "timestamp without time zone";
            case JSON -> "json";
            case NANOSECONDS, ZONED_TIMESTAMP, TEXT -> "text";
            case BYTES -> "bytea";
        };
        return describe(
                name, 0, column.type() == SourceType.INTEGER ? Long.SIZE : 0, name.startsWith("timestamp") ? 6 : 0);
    }

    @Override
    public TargetType text(int keySize) {
        return TargetType.of("text", Storage.TEXT);
    }

    @Override
    public TargetType describe(String dataType, long length, int precision, int scale) {
        Storage storage = switch (dataType) {
            case "boolean" -> Storage.BOOLEAN;
            case "smallint", "integer", "bigint" -> Storage.INTEGER;
            case "numeric" -> Storage.DECIMAL;
            case "real" -> Storage.FLOAT;
            case "double precision" -> Storage.DOUBLE;
            case "date" -> Storage.DATE;
            case "timestamp without time zone" -> Storage.TIMESTAMP;
            case "timestamp with time zone" -> Storage.INSTANT;
            case "text", "character varying", "json", "jsonb", "xml", "uuid" -> Storage.TEXT;
            case "bytea" -> Storage.BYTES;
            default -> Storage.OTHER;
        };
        return new TargetType(dataType, storage, Math.max(length, precision), scale);
    }

    @Override
    public List<String> change(String table, TargetTable.Column column, TargetType type, String defaultClause) {
        String name = quote(column.name());
        return List.of("ALTER TABLE " + quote(table) + " ALTER COLUMN " + name + " TYPE " + type.sql() + " USING "
                + name + "::" + type.sql()
                + (column.nullable() || column.inKey() ? "" : ", ALTER COLUMN " + name + " DROP NOT NULL"));
    }
}
