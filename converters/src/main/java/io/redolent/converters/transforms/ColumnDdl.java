package io.redolent.converters.transforms;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/** Writes the DDL of target tables. Columns outside the primary key are nullable: Oracle has enforced NOT NULL. */
record ColumnDdl(Dialect dialect, String nulReplacement) {
    /** Makes the hashed key's column 64 characters or more. */
    private static final int SHARE_OF_HASH = 11;

    String createTable(String name, SourceTable source) {
        List<SourceTable.Column> key = source.needsHashedKey() ? List.of() : source.key();
        List<String> parts = new ArrayList<>();
        source.columns().forEach(column -> parts.add(definition(column, key.contains(column) ? key.size() : 0)));
        if (source.isLog()) {
            parts.add(dialect.quote(TargetTable.OPERATION) + " varchar(1)");
            parts.add(dialect.quote(TargetTable.SCN) + " bigint");
            parts.add(dialect.quote(TargetTable.OFFSET) + " bigint");
            parts.add(dialect.quote(TargetTable.MISSING) + " " + dialect.text(0).sql());
        }
        if (source.needsHashedKey()) {
            parts.add(dialect.quote(TargetTable.HASHED_KEY) + " "
                    + dialect.text(SHARE_OF_HASH).sql() + " PRIMARY KEY");
        } else {
            parts.add(primaryKey(
                    key.stream().map(column -> dialect.name(column.name())).toList()));
        }
        return "CREATE TABLE " + dialect.quote(name) + " (" + String.join(", ", parts) + ")";
    }

    String primaryKey(List<String> columns) {
        return columns.stream().map(dialect::quote).collect(Collectors.joining(", ", "PRIMARY KEY (", ")"));
    }

    String alter(String table, String action) {
        return "ALTER TABLE " + dialect.quote(table) + " " + action;
    }

    /** The default stays, for records from before the column was added that are still on their way. */
    String definition(SourceTable.Column column, int keySize) {
        TargetType type = typeHolding(column, keySize, column.fill());
        return dialect.quote(dialect.name(column.name())) + " " + type.sql() + defaultClause(column, type);
    }

    /** Statements after which the target column can hold the source's values, this one included. */
    List<String> change(
            TargetTable table, TargetTable.Column target, SourceTable.Column column, @Nullable Object value) {
        int keySize = target.inKey() ? table.key().size() : 0;
        // Text may hold earlier values that the column's usual type does not.
        TargetType type = target.type().storage() == TargetType.Storage.TEXT && column.type() != SourceType.BYTES
                ? dialect.text(keySize)
                : typeHolding(column, keySize, value);
        if (value != null && type.fit(column.type(), value) == null) {
            throw new ConnectException(
                    "A value of column " + column.name() + " is too long for the primary key of table " + table.name()
                            + ". Widen the column, or choose another key with the source's message.key.columns.");
        }
        return dialect.change(table.name(), target, type, defaultClause(column, type));
    }

    /** A key that holds the replacement itself could become equal to another. */
    Object withoutNul(Object value, SourceTable.Column column, boolean inKey) {
        if (dialect.holdsNul() || !(value instanceof String text)) {
            return value;
        }
        if (nulReplacement.isEmpty()) {
            if (text.indexOf(0) >= 0) {
                throw new ConnectException("A value of column " + column.name()
                        + " holds CHR(0), which PostgreSQL cannot store." + " Set the transform's "
                        + SinkSettings.NUL_REPLACEMENT + " to a character that the data does not use, such as U+2400.");
            }
            return text;
        }
        if (inKey && text.contains(nulReplacement)) {
            throw new ConnectException(
                    "A value of key column " + column.name() + " holds the character of " + SinkSettings.NUL_REPLACEMENT
                            + ", so two keys could become one. Choose another character, and reload the table.");
        }
        return text.replace("\0", nulReplacement);
    }

    private TargetType typeHolding(SourceTable.Column column, int keySize, @Nullable Object value) {
        TargetType usual = dialect.type(column, keySize);
        return value == null || usual.fit(column.type(), value) != null ? usual : dialect.text(keySize);
    }

    private String defaultClause(SourceTable.Column column, TargetType type) {
        Object fill = column.fill();
        return fill == null
                ? ""
                : " DEFAULT "
                        + dialect.literal(
                                Objects.requireNonNull(type.fit(column.type(), withoutNul(fill, column, false))));
    }
}
