package io.redolent.cluster;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;

/** Waits for something that another process does. */
public final class Wait {
    /** Far more than anything takes, so that a loaded machine fails no test. */
    public static final Duration PATIENCE = Duration.ofMinutes(4);

    private static final long PAUSE_MILLIS = 100;

    private Wait() {}

    /** Asks until the answer is yes. An exception from the condition ends the wait. */
    public static void until(String what, Callable<Boolean> condition) {
        forValue(what, () -> Optional.of(condition.call()).filter(yes -> yes));
    }

    /** Asks until there is a value. An exception from the source ends the wait. */
    public static <T> T forValue(String what, Callable<Optional<T>> source) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        return unchecked("wait until " + what, () -> {
            while (System.nanoTime() - deadline < 0) {
                Optional<T> value = source.call();
                if (value.isPresent()) {
                    return value.get();
                }
                Thread.sleep(PAUSE_MILLIS);
            }
            throw new ClusterException("Waited " + PATIENCE.toSeconds() + " s in vain until " + what);
        });
    }

    /** Runs a step whose failure no caller can mend. */
    static <T> T unchecked(String what, Callable<T> step) {
        try {
            return step.call();
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            throw new ClusterException("Could not " + what + ": " + e, e);
        }
    }
}
