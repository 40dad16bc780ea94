package io.redolent.converters.transforms;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What differs between target databases. */
sealed interface Dialect permits PostgresDialect, MariaDbDialect {
    /** PostgreSQL's limit in bytes, and one below MariaDB's in characters. */
    int LONGEST_NAME = 63;

    /** A name too long for the target keeps its start, and gets a hash of the whole. */
    static String shorten(String name) {
        if (name.getBytes(UTF_8).length <= LONGEST_NAME) {
            return name;
        }
        String end = "_" + Values.hash(List.of(name)).substring(0, 8);
        String start = name;
        while ((start + end).getBytes(UTF_8).length > LONGEST_NAME) {
            start = start.substring(0, start.offsetByCodePoints(start.length(), -1));
        }
        return start + end;
    }

    /** The name of a new table or column. */
    String name(String sourceName);

    String quote(String name);

    /** Of a value as {@link TargetType#fit} gives it. */
    String literal(Object value);

    String currentSchemaFunction();

    /** Held until the connection closes. */
    String lockQuery();

    boolean holdsNul();

    boolean upsertsByAnyUniqueIndex();

    /** Whether a key with this collation keeps apart all texts that differ. */
    boolean comparesExactly(@Nullable String collation);

    /** The type for a new column. keySize is the number of columns in the primary key that it is part of, or 0. */
    TargetType type(SourceTable.Column column, int keySize);

    /** The last resort, which holds any value but bytes. */
    TargetType text(int keySize);

    /** From the columns of information_schema. */
    TargetType describe(String dataType, long length, int precision, int scale);

    /** Statements that give a column another type, and let it be NULL unless it is in the primary key. */
    List<String> change(String table, TargetTable.Column column, TargetType type, String defaultClause);
}
