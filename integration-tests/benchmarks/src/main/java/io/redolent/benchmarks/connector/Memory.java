package io.redolent.benchmarks.connector;

import io.redolent.benchmarks.decode.Folders;
import io.redolent.benchmarks.decode.Run;
import io.redolent.simulator.Database;
import io.redolent.simulator.Table;
import io.redolent.simulator.Transaction;
import io.redolent.simulator.value.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "memory",
        description = "Runs the connector's task with a small heap on one huge transaction, and on many open ones."
                + " Needs GNU time.")
public final class Memory implements Callable<Integer> {
    private static final Duration LIMIT = Duration.ofMinutes(10);

    @Option(names = "--rows", split = ",", description = "Rows of the one transaction.")
    private List<Integer> sizes = new ArrayList<>(List.of(1_000_000, 3_000_000, 10_000_000));

    @Option(names = "--open", description = "Transactions that are open at once, and share a million rows.")
    private int open = 10_000;

    @Option(names = "--heap", paramLabel = "MB", description = "The task's heap.")
    private int heapMegabytes = 256;

    @Override
    public Integer call() throws IOException, InterruptedException {
        System.out.printf(
                "%12s %12s %8s %8s %10s %12s%n", "Transactions", "Rows", "Redo MB", "Seconds", "Rows/s", "Resident MB");
        for (int rows : sizes) {
            measure(1, rows);
        }
        measure(open, 1_000_000 / open);
        return 0;
    }

    private void measure(int transactions, int rowsEach) throws IOException, InterruptedException {
        Path folder = Folders.emptied(Folders.work().resolve("memory"));
        long redoBytes = write(folder, transactions, rowsEach);
        long rows = (long) transactions * rowsEach;
        Path output = folder.resolve("seconds.txt");
        List<String> command = Run.java(
                List.of("-Xmx" + heapMegabytes + "m", "-XX:+ExitOnOutOfMemoryError"),
                Reader.class,
                folder.toString(),
                Long.toString(rows));
        Run run = Run.of(command, folder, output, LIMIT);
        double seconds = Double.parseDouble(Files.readString(output));
        System.out.printf(
                Locale.ROOT,
                "%,12d %,12d %8.0f %8.1f %,10.0f %12.0f%n",
                transactions,
                rows,
                redoBytes / 1e6,
                seconds,
                rows / seconds,
                run.peakBytes() / 1e6);
        Folders.emptied(folder);
    }

    /** The transactions insert in turns, a statement for each row, so that ids count up from 1 in commit order. */
    private static long write(Path folder, int transactions, int rowsEach) {
        try (Database database = Database.builder(folder)
                .shapes()
                .logBytes(200 << 20)
                .withoutExpected()
                .open()) {
            Table table = database.table("LEDGER")
                    .primaryKey("ID", Type.number(18, 0))
                    .column("NOTE", Type.varchar2(40))
                    .create();
            List<Transaction> all =
                    Stream.generate(database::begin).limit(transactions).toList();
            for (int row = 1; row <= rowsEach; row++) {
                for (int i = 0; i < transactions; i++) {
                    long id = (long) i * rowsEach + row;
                    all.get(i).insert(table, id, note(id));
                    all.get(i).forgetChanges();
                }
                table.forgetRows();
            }
            all.forEach(Transaction::commit);
            database.flush();
            return database.redoBytes();
        }
    }

    private static String note(long id) {
        return "Entry " + id + " of the ledger";
    }

    /** The process with the small heap. It checks every row, and prints the seconds from its task's start. */
    static final class Reader {
        private long id;

        public static void main(String[] arguments) throws InterruptedException {
            try (EmbeddedTask task = new EmbeddedTask(Path.of(arguments[0]), "memory")) {
                long start = System.nanoTime();
                task.read(Long.parseLong(arguments[1]), new Reader()::check);
                System.out.print((System.nanoTime() - start) / 1e9);
            }
        }

        private void check(SourceRecord record) {
            Struct row = ((Struct) record.value()).getStruct("after");
            id++;
            if (row.getInt64("ID") != id || !row.getString("NOTE").equals(note(id))) {
                throw new IllegalStateException("Record " + id + " holds " + row);
            }
        }
    }
}
