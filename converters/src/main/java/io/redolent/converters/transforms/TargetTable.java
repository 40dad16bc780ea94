package io.redolent.converters.transforms;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table as the target's catalog has it. One that does not exist has no columns. */
record TargetTable(String name, List<Column> columns) {
    /** Stands for a key that can hold NULL, or for a change in a log. */
    static final String HASHED_KEY = "__key";

    // The other columns of a log.
    static final String OPERATION = "__op";
    static final String SCN = "__scn";
    static final String OFFSET = "__offset";
    static final String MISSING = "__missing";

    static final List<String> OWN_COLUMNS = List.of(HASHED_KEY, OPERATION, SCN, OFFSET, MISSING);

    record Column(
            String name,
            TargetType type,
            boolean nullable,
            boolean inKey,
            @Nullable String collation) {}

    boolean exists() {
        return !columns.isEmpty();
    }

    /** In any letter case, if none has exactly this name. */
    Optional<Column> column(String wanted) {
        return columns.stream()
                .filter(column -> column.name().equals(wanted))
                .findFirst()
                .or(() -> columns.stream()
                        .filter(column -> column.name().equalsIgnoreCase(wanted))
                        .findFirst());
    }

    List<String> key() {
        return columns.stream().filter(Column::inKey).map(Column::name).toList();
    }

    boolean hasHashedKey() {
        return key().equals(List.of(HASHED_KEY));
    }
}
