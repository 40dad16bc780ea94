package io.redolent.decoder.log;

import io.redolent.decoder.RedoException;
import java.nio.channels.ClosedByInterruptException;
import org.jspecify.annotations.Nullable;

/** Why redo that should be there cannot be read. While logs are being written or copied, it may pass. */
record Fault(Kind kind, String message, @Nullable Exception cause) {
    enum Kind {
        BAD_BLOCK,
        /** No copy of the log has anything from this block on. */
        NO_MORE_BLOCKS,
        UNREACHABLE
    }

    static Fault badBlock(String message) {
        return new Fault(Kind.BAD_BLOCK, message, null);
    }

    static Fault missing(String message) {
        return new Fault(Kind.NO_MORE_BLOCKS, message, null);
    }

    static Fault unreachable(String what, Exception cause) {
        requireStorageFailure(cause);
        return new Fault(Kind.UNREACHABLE, "Cannot " + what + ": " + cause, cause);
    }

    /**
     * The SFTP library reports some I/O errors unchecked, so callers catch those too, and our own refusals are thrown on
     * here. It also turns an interrupt into an error and clears it, which would keep the thread from stopping.
     */
    static void requireStorageFailure(Exception failure) {
        if (failure instanceof RedoException refusal) {
            throw refusal;
        }
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof InterruptedException || cause instanceof ClosedByInterruptException) {
                Thread.currentThread().interrupt();
            }
        }
    }

    RedoException toException() {
        return cause != null ? new TransientRedoException(message, cause) : new RedoException(message);
    }
}
