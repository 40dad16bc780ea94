package io.redolent.cli.stats;

import io.redolent.cli.format.ChangeWriter;
import io.redolent.cli.format.Plans;
import io.redolent.cli.terminal.Output;
import io.redolent.cli.terminal.Terminal;
import io.redolent.cli.terminal.TextTable;
import io.redolent.decoder.Xid;
import io.redolent.decoder.stream.ChangeCursor;
import io.redolent.decoder.stream.Commit;
import io.redolent.decoder.stream.StreamStatus;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Counts committed row changes by table, user, time and transaction. */
public final class Statistics implements ChangeWriter {
    private record Transaction(Xid xid, long scn, Instant time, long seconds, String user, Tally tally) {}

    private final int top;
    private final ZoneId zone;
    private final Map<String, Tally> byTable = new HashMap<>();
    private final Map<String, Tally> byUser = new HashMap<>();
    private final Plans<Tally> tallies = new Plans<>(table -> tallyOf(byTable, table.toString()));
    private final Activity activity;
    private final Ranking<Transaction> largest;
    private final Ranking<Transaction> longest;
    private final Tally total = new Tally();
    private Tally current = new Tally();
    private long transactions;
    private long firstScn;
    private long lastScn;

    public Statistics(int top, ZoneId zone) {
        this.top = top;
        this.zone = zone;
        activity = new Activity(zone);
        largest = new Ranking<>(top, Comparator.comparingLong(transaction -> transaction.tally.changes()));
        longest = new Ranking<>(top, Comparator.comparingLong(Transaction::seconds));
    }

    @Override
    public boolean decodesValues() {
        return false;
    }

    @Override
    public void begin(Commit commit) {
        current = new Tally();
    }

    @Override
    public void row(ChangeCursor change) {
        current.add(change.row().kind(), change.redoBytes());
        tallies.of(change.table()).add(change.row().kind(), change.redoBytes());
    }

    @Override
    public void end(Commit commit) {
        if (current.changes() == 0) {
            return;
        }
        if (transactions++ == 0) {
            firstScn = commit.scn();
        }
        lastScn = commit.scn();
        String user = Objects.requireNonNullElse(commit.userName(), "(not logged)");
        total.add(current);
        tallyOf(byUser, user).add(current);
        activity.add(commit.time(), current.changes());
        long seconds = Duration.between(commit.startTime(), commit.time()).toSeconds();
        Transaction transaction = new Transaction(commit.xid(), commit.scn(), commit.time(), seconds, user, current);
        largest.add(transaction);
        longest.add(transaction);
    }

    public void print(StreamStatus end, Output out) {
        String read = Terminal.size(end.read().bytesRead());
        if (transactions == 0) {
            out.line("No committed row changes in " + read + " of redo.");
            return;
        }
        out.format(
                "%s in %s, committed from SCN %d to %d. Times are in %s.",
                Terminal.count(total.changes(), "change"),
                Terminal.count(transactions, "transaction"),
                firstScn,
                lastScn,
                zone);
        out.format(
                "That is %s of the %s of redo read. The rest is indexes, other objects, rollbacks and upkeep.",
                Terminal.size(total.redoBytes), read);
        printTallies("Table", byTable, out);
        printTallies("User", byUser, out);
        out.line("");
        activity.print(out);
        printTransactions("Largest transactions", largest, out);
        printTransactions("Longest transactions", longest, out);
        if (end.oldestOpenXid() != null && end.oldestOpenScn() != null) {
            out.format(
                    "%nStill open at the end: %d. The oldest is %s, from SCN %s.",
                    end.openTransactions(), end.oldestOpenXid(), end.oldestOpenScn());
        }
    }

    /** Such as 1h30m. */
    static String span(long seconds) {
        return Duration.ofSeconds(seconds).toString().substring("PT".length()).toLowerCase(Locale.ROOT);
    }

    private void printTallies(String subject, Map<String, Tally> counted, Output out) {
        TextTable table = new TextTable(subject, ">Changes", ">Inserts", ">Updates", ">Deletes", ">Redo", ">Share");
        Comparator<Map.Entry<String, Tally>> mostRedo = Comparator.comparingLong(entry -> -entry.getValue().redoBytes);
        counted.entrySet().stream()
                .sorted(mostRedo.thenComparing(Map.Entry::getKey))
                .limit(top)
                .forEach(entry -> {
                    Tally tally = entry.getValue();
                    String share = Math.round(100.0 * tally.redoBytes / Math.max(1, total.redoBytes)) + " %";
                    table.add(
                            entry.getKey(),
                            tally.changes(),
                            tally.inserts,
                            tally.updates,
                            tally.deletes,
                            Terminal.size(tally.redoBytes),
                            share);
                });
        out.line("");
        table.print(out);
        if (counted.size() > top) {
            out.format("and %d more", counted.size() - top);
        }
    }

    private void printTransactions(String heading, Ranking<Transaction> ranking, Output out) {
        TextTable table = new TextTable(heading, ">Changes", ">Redo", ">Open for", ">Commit SCN", "Committed", "User");
        for (Transaction transaction : ranking.greatestFirst()) {
            table.add(
                    transaction.xid,
                    transaction.tally.changes(),
                    Terminal.size(transaction.tally.redoBytes),
                    span(transaction.seconds),
                    transaction.scn,
                    TextTable.TIME.format(transaction.time.atZone(zone)),
                    transaction.user);
        }
        out.line("");
        table.print(out);
    }

    private static Tally tallyOf(Map<String, Tally> counted, String name) {
        return counted.computeIfAbsent(name, unused -> new Tally());
    }
}
