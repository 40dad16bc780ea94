package io.redolent.decoder.log;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;

/** Redo's timestamp: seconds since 1988 in a calendar of twelve 31-day months, on the database host's wall clock. */
public final class RedoTime {
    private static final int DAY = 24 * 60 * 60;
    private static final int MONTH = 31 * DAY;

    private RedoTime() {}

    /** Newer releases give a commit its Unix time. Where that is negative, the wall clock is all there is. */
    public static Instant ofCommit(long unixTime, int time, ZoneId hostZone) {
        return unixTime >= 0
                ? Instant.ofEpochSecond(unixTime)
                : toLocal(time).atZone(hostZone).toInstant();
    }

    public static LocalDateTime toLocal(int time) {
        return LocalDateTime.of(1988, 1, 1, 0, 0)
                .plusMonths(Integer.divideUnsigned(time, MONTH))
                .plusSeconds(Integer.remainderUnsigned(time, MONTH));
    }
}
