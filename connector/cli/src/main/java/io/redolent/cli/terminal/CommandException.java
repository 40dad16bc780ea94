package io.redolent.cli.terminal;

/** The command cannot do what was asked. The message says why, and how to go on. */
public final class CommandException extends RuntimeException {
    public CommandException(String message) {
        super(message);
    }

    public CommandException(String message, Throwable cause) {
        super(message, cause);
    }
}
