package io.redolent.cli.report;

import io.redolent.cli.terminal.Output;
import io.redolent.cli.terminal.Terminal;
import io.redolent.cli.terminal.TextTable;
import io.redolent.decoder.log.LogHeader;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** The logs that are there, as runs of consecutive sequences, so that a gap shows as a new line. */
public final class LogReport {
    private LogReport() {}

    public static void print(List<LogHeader> headers, Output out) {
        LogHeader any = headers.get(0);
        out.format(
                "Logs of database %s (DBID %d), compatible with Oracle %d. Times are the host's.",
                Terminal.printable(any.databaseName()), any.incarnation().databaseId(), any.version() >>> 24);
        List<LogHeader> sorted = headers.stream()
                .sorted(Comparator.comparingInt(LogHeader::thread))
                .toList();
        TextTable runs = new TextTable(">Thread", "Sequences", ">From SCN", ">Below SCN", "From", "To");
        for (int from = 0, to = 0; to < sorted.size(); to++) {
            if (to + 1 == sorted.size() || !follows(sorted.get(to + 1), sorted.get(to))) {
                LogHeader first = sorted.get(from);
                LogHeader last = sorted.get(to);
                runs.add(
                        first.thread(),
                        first.sequence() + (from == to ? "" : "-" + last.sequence()),
                        first.lowScn(),
                        Objects.toString(last.nextScn(), ""),
                        TextTable.TIME.format(first.lowTime()),
                        last.nextTime() == null ? "being written" : TextTable.TIME.format(last.nextTime()));
                from = to + 1;
            }
        }
        runs.print(out);
    }

    private static boolean follows(LogHeader log, LogHeader earlier) {
        return log.thread() == earlier.thread()
                && log.sequence() == earlier.sequence() + 1
                && log.incarnation().equals(earlier.incarnation());
    }
}
