package io.redolent.cli.sql;

import io.redolent.decoder.value.Utf8Buffer;
import java.time.Duration;

/** Dates, timestamps and intervals as calls that name their format, so that no session setting changes them. */
final class TimeLiterals {
    private static final int LENGTH_AFTER_YEAR = "-MM-DDThh:mm:ss.123456789".length();
    private static final int LENGTH_OF_OFFSET = "+hh:mm".length();

    private TimeLiterals() {}

    /** These take the decoder's text form. */
    static void date(String text, Utf8Buffer out) {
        call("TO_DATE", text, "", "", out);
    }

    static void timestamp(String text, Utf8Buffer out) {
        call("TO_TIMESTAMP", text, "", ".FF", out);
    }

    static void zoned(String text, Utf8Buffer out) {
        int offsetAt = text.indexOf('-', 1) + LENGTH_AFTER_YEAR;
        int regionAt = text.indexOf('[');
        String local = text.substring(0, offsetAt);
        String offset = text.substring(offsetAt, regionAt < 0 ? text.length() : regionAt);
        String region = regionAt < 0 ? "" : text.substring(regionAt + 1, text.length() - 1);
        if (offset.length() > LENGTH_OF_OFFSET) {
            // Local mean time, whose offset has seconds that no format element takes.
            call("TO_TIMESTAMP_TZ", local, " " + region, ".FF TZR", out);
            return;
        }
        // A region alone would not say which of two equal hours is meant.
        call(region.isEmpty() ? "TO_TIMESTAMP_TZ" : "(TO_TIMESTAMP_TZ", local, " " + offset, ".FF TZH:TZM", out);
        if (!region.isEmpty()) {
            out.append(" AT TIME ZONE '").append(region).append("')");
        }
    }

    static void months(long months, Utf8Buffer out) {
        out.append("TO_YMINTERVAL('").append(months < 0 ? '-' : '+').appendDecimal(Math.abs(months / 12));
        out.append('-').appendDigits(months % 12, 2).append("')");
    }

    static void duration(Duration duration, Utf8Buffer out) {
        Duration size = duration.abs();
        out.append("TO_DSINTERVAL('").append(duration.isNegative() ? '-' : '+').appendDecimal(size.toDays());
        out.append(' ').appendDigits(size.toHoursPart(), 2).append(':').appendDigits(size.toMinutesPart(), 2);
        out.append(':').appendDigits(size.toSecondsPart(), 2);
        out.append('.').appendDigits(size.toNanosPart(), 9).append("')");
    }

    private static void call(String function, String local, String zone, String formatEnd, Utf8Buffer out) {
        int yearEnd = local.indexOf('-', 1);
        int year = Integer.parseInt(local, 0, yearEnd, 10);
        out.append(function).append("('");
        // Oracle has no year 0, so its 1 BC is -1.
        if (year > 0) {
            out.append(local.substring(0, yearEnd));
        } else {
            out.append('-').appendDigits(1L - year, 4);
        }
        out.append(local.substring(yearEnd).replace('T', ' ')).append(zone);
        out.append(year > 0 ? "', '" : "', 'S")
                .append("YYYY-MM-DD HH24:MI:SS")
                .append(formatEnd)
                .append("')");
    }
}
