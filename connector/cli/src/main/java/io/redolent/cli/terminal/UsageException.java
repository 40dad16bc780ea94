package io.redolent.cli.terminal;

/** The options make no sense together, or one is missing. */
public final class UsageException extends RuntimeException {
    public UsageException(String message) {
        super(message);
    }
}
