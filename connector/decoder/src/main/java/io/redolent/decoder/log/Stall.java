package io.redolent.decoder.log;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Times how long a thread has had nothing to read, and how long one fault has stood unchanged. */
final class Stall {
    private boolean stalled;
    private long stalledAt;
    private @Nullable String message;
    private long faultAt;

    void end() {
        stalled = false;
        message = null;
    }

    long nanos() {
        return stalled ? System.nanoTime() - stalledAt : 0;
    }

    @Nullable
    String message() {
        return message;
    }

    /** A message names its block, so a copy that is still growing starts the clock again. */
    boolean outlasts(@Nullable Fault fault, Duration patience) {
        long now = System.nanoTime();
        stalledAt = stalled ? stalledAt : now;
        stalled = true;
        if (fault == null) {
            message = null;
            return false;
        }
        if (!fault.message().equals(message)) {
            message = fault.message();
            faultAt = now;
        }
        return now - faultAt >= patience.toNanos();
    }
}
