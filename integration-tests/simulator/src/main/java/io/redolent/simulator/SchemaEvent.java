package io.redolent.simulator;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What DDL did to a table, as the model knows it. It comes before the row changes of its commit. A truncate is also a
 * {@link Change}.
 *
 * @param rows for {@link Kind#RELOAD_NEEDED}, what a consumer that reloads the table gets
 */
public record SchemaEvent(
        long commitScn,
        Kind kind,
        @Nullable Outline before,
        @Nullable Outline after,
        List<Map<String, @Nullable String>> rows) {

    public enum Kind {
        CREATE,
        /** The name, the columns or the key changed. */
        ALTER,
        DROP,
        TRUNCATE,
        /** Rows came or went with no row redo. */
        RELOAD_NEEDED
    }

    /** As it is afterwards, unless it is dropped. */
    public Outline table() {
        return Objects.requireNonNull(after == null ? before : after);
    }
}
