package io.redolent.connector.event;

import io.redolent.decoder.dictionary.Table;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/** A stop that a new load of a table gets past. */
public final class ReloadNeededException extends ConnectException {
    private static final long serialVersionUID = 1;

    private final transient Table table;

    public ReloadNeededException(Table table, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.table = table;
    }

    public Table table() {
        return table;
    }
}
