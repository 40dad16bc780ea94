package io.redolent.cli.stats;

import io.redolent.cli.terminal.Output;
import io.redolent.cli.terminal.TextTable;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.TreeMap;

/** Changes over time, as a chart with a bar for each period. Periods grow with the span, so memory does not. */
final class Activity {
    private static final int MOST_BARS = 30;
    private static final int LONGEST_BAR = 50;
    /** In seconds. Each is a multiple of the one before; after the last they double. */
    private static final long[] PERIODS = {1, 5, 10, 30, 60, 300, 600, 1800, 3600, 10_800, 21_600, 86_400};

    private final ZoneId zone;
    private TreeMap<Long, Long> changesByStart = new TreeMap<>();
    private int growths;
    private long period = PERIODS[0];

    Activity(ZoneId zone) {
        this.zone = zone;
    }

    void add(Instant time, long changes) {
        long wallClock = time.getEpochSecond() + zone.getRules().getOffset(time).getTotalSeconds();
        changesByStart.merge(startOf(wallClock), changes, Long::sum);
        while (changesByStart.lastKey() - changesByStart.firstKey() >= MOST_BARS * period) {
            period = ++growths < PERIODS.length ? PERIODS[growths] : 2 * period;
            TreeMap<Long, Long> merged = new TreeMap<>();
            changesByStart.forEach((start, count) -> merged.merge(startOf(start), count, Long::sum));
            changesByStart = merged;
        }
    }

    void print(Output out) {
        long most = Math.max(1, Collections.max(changesByStart.values()));
        TextTable chart = new TextTable("Committed from", ">Changes", "in each " + Statistics.span(period));
        for (long start = changesByStart.firstKey(); start <= changesByStart.lastKey(); start += period) {
            long changes = changesByStart.getOrDefault(start, 0L);
            String bar = "#".repeat((int) Math.ceil((double) LONGEST_BAR * changes / most));
            chart.add(TextTable.TIME.format(LocalDateTime.ofEpochSecond(start, 0, ZoneOffset.UTC)), changes, bar);
        }
        chart.print(out);
    }

    private long startOf(long second) {
        return second - Math.floorMod(second, period);
    }
}
