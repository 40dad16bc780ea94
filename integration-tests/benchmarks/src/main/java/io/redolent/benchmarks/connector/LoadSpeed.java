package io.redolent.benchmarks.connector;

import io.redolent.benchmarks.decode.Folders;
import io.redolent.simulator.Database;
import io.redolent.simulator.Logging;
import io.redolent.simulator.Row;
import io.redolent.simulator.SqlMirror;
import io.redolent.simulator.Table;
import io.redolent.simulator.Transaction;
import io.redolent.simulator.value.Type;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.Struct;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The database is H2 in this JVM, so the figures show how the cost grows, and not what Oracle would give. */
@Command(name = "load", description = "Times an initial load, and reselect, at some rows and at ten times as many.")
public final class LoadSpeed implements Callable<Integer> {
    private static final int ROWS_PER_COMMIT = 100;

    @Option(names = "--rows", description = "The rows of the smaller table.")
    int rows = 30_000;

    private record Timing(String work, int rows, double seconds, int queries) {}

    @Override
    public Integer call() throws IOException, InterruptedException {
        measure(rows); // Warms up.
        System.out.printf("%-10s %10s %8s %10s %8s%n", "Work", "Rows", "Seconds", "Rows/s", "Queries");
        for (int count : new int[] {rows, 10 * rows}) {
            for (Timing timing : measure(count)) {
                System.out.printf(
                        "%-10s %,10d %8.2f %,10.0f %,8d%n",
                        timing.work(), timing.rows(), timing.seconds(), count / timing.seconds(), timing.queries());
            }
        }
        return 0;
    }

    private static List<Timing> measure(int count) throws IOException, InterruptedException {
        Path folder = Folders.emptied(Folders.work().resolve("load"));
        Database database = Database.builder(folder).withoutExpected().open();
        Table table = database.table("ITEMS")
                .primaryKey("ID", Type.number(9, 0))
                .column("NAME", Type.varchar2(40))
                .column("STOCK", Type.number(9, 0))
                .logging(Logging.KEY)
                .create();
        List<Row> items = IntStream.range(0, count)
                .mapToObj(id -> table.preload(id, "item " + id, 0))
                .toList();
        try (SqlMirror mirror = new SqlMirror(database)) {
            for (int from = 0; from < count; from += ROWS_PER_COMMIT) {
                Transaction transaction = database.begin();
                items.subList(from, Math.min(count, from + ROWS_PER_COMMIT))
                        .forEach(item -> transaction.update(item, "STOCK", 1));
                transaction.commit();
            }
            mirror.publish();
            database.close();
            return List.of(
                    time("load", "initial", folder, mirror, count), time("reselect", "no_data", folder, mirror, count));
        }
    }

    /** Either way, each row must come once and whole. */
    private static Timing time(String work, String mode, Path folder, SqlMirror mirror, int count)
            throws InterruptedException {
        BitSet whole = new BitSet();
        int queries = mirror.statements().size();
        long start = System.nanoTime();
        try (EmbeddedTask task =
                new EmbeddedTask(folder, work, Map.of("database.url", mirror.url(), "snapshot.mode", mode), null)) {
            task.read(count, record -> {
                Struct row = ((Struct) record.value()).getStruct("after");
                int id = row.getInt32("ID");
                whole.set(id, row.get("NAME").equals("item " + id) && row.getInt32("STOCK") == 1);
            });
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        if (whole.cardinality() != count) {
            throw new IllegalStateException(work + " gave " + whole.cardinality() + " right rows of " + count);
        }
        return new Timing(work, count, seconds, mirror.statements().size() - queries);
    }
}
