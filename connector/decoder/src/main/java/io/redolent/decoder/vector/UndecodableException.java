package io.redolent.decoder.vector;

import io.redolent.decoder.RedoException;

/** Redo that cannot be decoded. The message is a clause: the code that knows the table and address adds them. */
public final class UndecodableException extends RedoException {
    private final String reason;

    public UndecodableException(String reason) {
        super(reason);
        this.reason = reason;
    }

    public String reason() {
        return reason;
    }
}
