package io.redolent.cli.input;

import io.redolent.cli.terminal.CommandException;
import io.redolent.cli.terminal.Terminal;
import io.redolent.cli.terminal.UsageException;
import io.redolent.decoder.log.LogPaths;
import io.redolent.decoder.log.LogSettings;
import io.redolent.decoder.log.ReadStatus;
import io.redolent.decoder.log.RedoLogs;
import io.redolent.decoder.log.SkippedRange;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The logs that a command reads, and the connections behind them. */
public final class OpenLogs implements AutoCloseable {
    private final LogPaths places;
    private final RedoLogs logs;

    private OpenLogs(LogPaths places, RedoLogs logs) {
        this.places = places;
        this.logs = logs;
    }

    public static OpenLogs open(LogOptions options) {
        return open(options, false, null);
    }

    public static OpenLogs open(LogOptions options, boolean follow, @Nullable Consumer<SkippedRange> skipped) {
        if (!options.namesLogs()) {
            throw new UsageException("Name the redo logs, or a directory that holds them");
        }
        List<String> archived = options.paths;
        List<String> online = options.onlinePaths;
        LogPaths places = new LogPaths(options.sftp());
        try {
            RedoLogs logs =
                    RedoLogs.open(new LogSettings(resolve(archived, places), resolve(online, places), follow, skipped));
            if (!follow && logs.headers().isEmpty()) {
                throw new CommandException(
                        "There is no redo log in " + String.join(", ", archived.isEmpty() ? online : archived));
            }
            return new OpenLogs(places, logs);
        } catch (RuntimeException e) {
            places.close();
            throw e;
        }
    }

    public RedoLogs logs() {
        return logs;
    }

    /** Such as "1.2 GB of 3.0 GB read (40 %)". */
    public static String progress(ReadStatus status) {
        long total = status.bytesRead() + status.bytesBehind();
        return Terminal.size(status.bytesRead()) + " of " + Terminal.size(total) + " read ("
                + 100 * status.bytesRead() / Math.max(1, total) + " %)";
    }

    public static void noteHeldBack(ReadStatus status, Terminal terminal) {
        if (status.waitingFor() != null) {
            terminal.note("Later redo is held back: " + status.waitingFor());
        }
    }

    @Override
    public void close() {
        try (places) {
            logs.close();
        }
    }

    private static List<Path> resolve(List<String> typed, LogPaths places) {
        return typed.stream().map(places::resolve).toList();
    }
}
