package io.redolent.decoder;

/** Capture cannot go on without guessing. The message names the cause and never holds a row value. */
public class RedoException extends RuntimeException {
    public RedoException(String message) {
        super(message);
    }

    public RedoException(String message, Throwable cause) {
        super(message, cause);
    }
}
