package io.redolent.cli.input;

import io.redolent.cli.terminal.UsageException;
import io.redolent.decoder.Scn;
import io.redolent.decoder.dictionary.Dictionary;
import io.redolent.decoder.log.LogHeader;
import io.redolent.decoder.log.RedoLogs;
import io.redolent.decoder.stream.Start;
import io.redolent.decoder.stream.StreamSettings;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which commits to read, by SCN and by time. */
public final class RangeOptions {
    // A header's time is the database host's wall clock, in any zone between these.
    private static final int WESTMOST_HOURS = -12;
    private static final int EASTMOST_HOURS = 14;

    @Option(names = "--at-scn", paramLabel = "SCN", description = "Transactions that commit at or after this SCN.")
    @Nullable
    Scn atScn;

    @Option(names = "--after-scn", paramLabel = "SCN", description = "Transactions that commit after this SCN.")
    @Nullable
    Scn afterScn;

    @Option(names = "--end-scn", paramLabel = "SCN", description = "Transactions that commit at or before this SCN.")
    @Nullable
    Scn endScn;

    @Option(
            names = "--start-time",
            paramLabel = "TIME",
            description = "Transactions that commit at or after this time, such as '2026-03-07 14:30'.")
    @Nullable
    String startText;

    @Option(
            names = "--end-time",
            paramLabel = "TIME",
            description = "Transactions that commit at or before this time. A date alone means its end.")
    @Nullable
    String endText;

    @Option(
            names = "--time-zone",
            paramLabel = "ZONE",
            description = "The zone of times that are typed and shown, such as Europe/Warsaw. Default: this machine's.")
    @Nullable
    ZoneId zone;

    private Instant startTime = Instant.MIN;
    private Instant endTime = Instant.MAX;

    /** Call it first: it reads the times. */
    public void validate() {
        if (atScn != null && afterScn != null) {
            throw new UsageException("Give only one of --at-scn and --after-scn");
        }
        Scn first = firstScn();
        if (first != null && endScn != null && endScn.compareTo(Objects.requireNonNullElse(afterScn, first)) < 0) {
            throw new UsageException("--end-scn " + endScn + " is before the first SCN, " + first);
        }
        startTime = startText == null ? Instant.MIN : Spellings.start(startText, zone());
        endTime = endText == null ? Instant.MAX : Spellings.end(endText, zone());
        if (endTime.isBefore(startTime)) {
            throw new UsageException("--end-time is before --start-time");
        }
    }

    public ZoneId zone() {
        return zone != null ? zone : ZoneId.systemDefault();
    }

    public boolean hasEnd() {
        return endScn != null || endText != null;
    }

    /** No commit before this one is wanted; null if the options set no start. */
    public @Nullable Scn firstScn(RedoLogs logs) {
        Scn first = firstScn();
        if (first != null || startText == null) {
            return first;
        }
        first = logs.firstScn();
        for (LogHeader header : logs.headers()) {
            if (first != null
                    && header.lowScn().compareTo(first) > 0
                    && startOf(header, WESTMOST_HOURS).isBefore(startTime)) {
                first = header.lowScn();
            }
        }
        return first;
    }

    public StreamSettings settings(RedoLogs logs) {
        Scn first = firstScn(logs);
        return StreamSettings.from(first == null ? new Start.Earliest() : new Start.AtScn(first))
                .withEndScn(lastScn(logs))
                .withHostZone(zone);
    }

    /** Whether reading starts at the dictionary although whole logs lie before it. */
    boolean passesOverLogs(RedoLogs logs, Dictionary dictionary) {
        if (firstScn() != null || startText != null || logs.headers().isEmpty()) {
            return false;
        }
        Scn next = logs.headers().get(0).nextScn();
        return next != null && next.compareTo(dictionary.readFrom()) < 0;
    }

    boolean includes(Instant time) {
        return !time.isBefore(startTime) && !time.isAfter(endTime);
    }

    /** With a minute's grace, because the clocks of RAC instances differ. */
    boolean endsBefore(Instant time) {
        return endText != null && time.minusSeconds(60).isAfter(endTime);
    }

    private @Nullable Scn firstScn() {
        return afterScn != null ? new Scn(Math.min(afterScn.value(), Long.MAX_VALUE - 1) + 1) : atScn;
    }

    private @Nullable Scn lastScn(RedoLogs logs) {
        if (endScn != null || endText == null) {
            return endScn;
        }
        return logs.headers().stream()
                .filter(header -> startOf(header, EASTMOST_HOURS).isAfter(endTime))
                .map(header -> new Scn(header.lowScn().value() - 1))
                .findFirst()
                .orElse(null);
    }

    private static Instant startOf(LogHeader header, int zoneHours) {
        return header.lowTime().toInstant(ZoneOffset.ofHours(zoneHours));
    }
}
