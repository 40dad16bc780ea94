package io.redolent.connector.event;

import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/** A stop that a new load of a table gets past. */
public final class ReloadNeededException extends ConnectException {
    private static final long serialVersionUID = 1;

    private final @Nullable String changedByDdl;

    public ReloadNeededException(String message, @Nullable String changedByDdl, @Nullable Throwable cause) {
        super(message, cause);
        this.changedByDdl = changedByDdl;
    }

    /** The table, if DDL is the cause. That DDL may have given it this name. */
    public @Nullable String changedByDdl() {
        return changedByDdl;
    }
}
