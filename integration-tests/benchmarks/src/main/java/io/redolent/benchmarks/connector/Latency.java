package io.redolent.benchmarks.connector;

import io.redolent.benchmarks.decode.LoadWriter;
import io.redolent.benchmarks.decode.RedoLoad;
import io.redolent.cluster.Cluster;
import io.redolent.cluster.TopicReader;
import io.redolent.cluster.Worker;
import io.redolent.simulator.Database;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "latency",
        description = "Times each change from the write of its commit in the online log to a read-committed consumer,"
                + " and then measures the idle worker's CPU.")
public final class Latency implements Callable<Integer> {
    private static final int SETTLING_SECONDS = 5;

    @Option(names = "--rate", description = "Changes a second.")
    private int rate = 10_000;

    @Option(names = "--warm-up", description = "Seconds of load before timing starts.")
    private int warmUpSeconds = 25;

    @Option(names = "--seconds", description = "Seconds of timed load, and of idleness.")
    private int seconds = 20;

    @Option(names = "--exactly-once", split = ",", arity = "1", description = "The deliveries to time.")
    private List<Boolean> deliveries = new ArrayList<>(List.of(false, true));

    @Override
    public Integer call() throws InterruptedException {
        try (Cluster cluster = Rig.cluster()) {
            System.out.printf(
                    "%-13s %10s %10s %8s %8s %12s %12s%n",
                    "Exactly once", "Changes/s", "Median ms", "p99 ms", "Most ms", "Busy CPU %", "Idle CPU %");
            for (boolean exactlyOnce : deliveries) {
                try (Worker worker = cluster.startWorker(Rig.worker("redolent", exactlyOnce))) {
                    measure(cluster, worker, exactlyOnce);
                }
            }
        }
        return 0;
    }

    private void measure(Cluster cluster, Worker worker, boolean exactlyOnce) throws InterruptedException {
        String name = "live-" + exactlyOnce;
        Path logs = cluster.scratch(name);
        int untimed = roundsIn(warmUpSeconds);
        long[] written = new long[untimed + roundsIn(seconds)];
        long[] arrived = new long[written.length * LoadWriter.CHANGES_PER_ROUND];
        long[] keys;
        double busy;
        double idle;
        try (Database database =
                        Database.builder(logs).online().withoutExpected().open();
                TopicReader reader = cluster.read(Pattern.quote(Rig.ordersTopic(name)))) {
            LoadWriter writer = new LoadWriter(database, RedoLoad.OLTP);
            database.dictionaryFile();
            worker.rest()
                    .create(Rig.example(cluster, exactlyOnce, name, logs)
                            .with("redo.online.paths", database.onlineDirectory()));
            worker.rest().awaitRunning(name);
            CompletableFuture<Void> load = CompletableFuture.runAsync(() -> write(database, writer, written));
            CompletableFuture<long[]> consumed = CompletableFuture.supplyAsync(() -> consume(reader, arrived, () -> {
                load.getNow(null);
                worker.rest().requireHealthy(name);
            }));
            busy = cpuPercent(worker, warmUpSeconds);
            load.join();
            keys = consumed.join();
            idle = cpuPercent(worker, SETTLING_SECONDS);
        }
        OrderKeys.requireSame(OrderKeys.inLogs(logs), keys);

        double[] millis = IntStream.range(untimed * LoadWriter.CHANGES_PER_ROUND, arrived.length)
                .mapToDouble(change -> (arrived[change] - written[change / LoadWriter.CHANGES_PER_ROUND]) / 1e6)
                .toArray();
        System.out.printf(
                Locale.ROOT,
                "%-13s %,10.0f %10.1f %8.1f %8.1f %12.1f %12.2f%n",
                exactlyOnce ? "on" : "off",
                (millis.length - LoadWriter.CHANGES_PER_ROUND) * 1e9 / (written[written.length - 1] - written[untimed]),
                Rig.percentile(Arrays.stream(millis), 50),
                Rig.percentile(Arrays.stream(millis), 99),
                Rig.percentile(Arrays.stream(millis), 100),
                busy,
                idle);
    }

    private int roundsIn(int someSeconds) {
        return someSeconds * rate / LoadWriter.CHANGES_PER_ROUND;
    }

    /** Notes when each round begins, which is just before any of its commits is written. */
    private void write(Database database, LoadWriter writer, long[] written) {
        long start = System.nanoTime();
        for (int round = 0; round < written.length; round++) {
            long due = start + 1_000_000_000L * round * LoadWriter.CHANGES_PER_ROUND / rate;
            while (due - System.nanoTime() > 0) {
                LockSupport.parkNanos(due - System.nanoTime());
            }
            written[round] = System.nanoTime();
            writer.round();
            database.flush();
        }
    }

    /** Notes when each change arrives, and returns the keys. */
    private static long[] consume(TopicReader reader, long[] arrived, Runnable check) {
        LongStream.Builder keys = LongStream.builder();
        for (int changes = 0; changes < arrived.length; ) {
            List<ConsumerRecord<byte[], byte[]>> records = reader.poll();
            long now = System.nanoTime();
            if (records.isEmpty()) {
                check.run();
            }
            for (ConsumerRecord<byte[], byte[]> record : records) {
                keys.add(OrderKeys.of(record));
                if (record.value() != null) {
                    arrived[changes++] = now;
                }
            }
        }
        reader.poll().forEach(lastTombstone -> keys.add(OrderKeys.of(lastTombstone)));
        return keys.build().toArray();
    }

    /** Of one core, for the whole worker. */
    private double cpuPercent(Worker worker, int afterSeconds) throws InterruptedException {
        TimeUnit.SECONDS.sleep(afterSeconds);
        double before = Rig.cpuSeconds(worker);
        TimeUnit.SECONDS.sleep(seconds);
        return 100 * (Rig.cpuSeconds(worker) - before) / seconds;
    }
}
