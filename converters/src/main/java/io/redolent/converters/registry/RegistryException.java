package io.redolent.converters.registry;

import org.apache.kafka.connect.errors.DataException;

/** An answer that asking again will not change. */
public final class RegistryException extends DataException {
    private final int status;

    RegistryException(int status, String message) {
        super(message);
        this.status = status;
    }

    /** The HTTP status. */
    public int status() {
        return status;
    }
}
