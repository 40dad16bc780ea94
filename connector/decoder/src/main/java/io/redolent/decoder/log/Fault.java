package io.redolent.decoder.log;

import io.redolent.decoder.RedoException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Why redo that should be there cannot be read. While logs are being written or copied, it may pass. */
record Fault(Kind kind, String message, @Nullable IOException cause) {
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

    static Fault unreachable(String place, IOException cause) {
        return new Fault(Kind.UNREACHABLE, "Cannot read " + place + ": " + cause, cause);
    }

    RedoException toException() {
        return cause != null ? new TransientRedoException(message, cause) : new RedoException(message);
    }
}
