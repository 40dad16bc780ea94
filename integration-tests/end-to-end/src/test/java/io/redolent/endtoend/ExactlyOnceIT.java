package io.redolent.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import io.redolent.cluster.Cluster;
import io.redolent.cluster.ConnectClient;
import io.redolent.cluster.ConnectorConfig;
import io.redolent.cluster.Wait;
import io.redolent.cluster.Worker;
import io.redolent.cluster.WorkerSettings;
import io.redolent.endtoend.Source.Event;
import io.redolent.simulator.Database;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two workers under a live workload with DDL. {@code -Dredolent.kills=20} gives the long form. */
class ExactlyOnceIT {
    private static final int KILLS = Integer.getInteger("redolent.kills", 2);
    private static final long SEED = Long.getLong("redolent.seed", 1);
    private static final String NAME = "once";
    private static final int RANDOM_ROUNDS = 100 * KILLS;

    private final Cluster cluster = SharedCluster.cluster();
    private final SplittableRandom random = new SplittableRandom(SEED);
    private final ScheduledExecutorService application = Executors.newSingleThreadScheduledExecutor();
    private final List<Event> events = new ArrayList<>();

    @BeforeEach
    void relaxRegistry() {
        // Random DDL changes keys, and no Avro compatibility rule allows that.
        cluster.registry().enforce("NONE");
    }

    @AfterEach
    void restoreRegistry() {
        application.shutdownNow();
        cluster.registry().enforce("BACKWARD");
    }

    @Test
    void killsAndABrokerRestartLeaveEachChangeOnceAndInOrder(@TempDir Path directory) throws Exception {
        BusyDatabase rehearsal = new BusyDatabase(directory.resolve("rehearsal"), SEED, RANDOM_ROUNDS);
        rehearsal.finish();
        BusyDatabase busy = new BusyDatabase(directory.resolve("live"), SEED, RANDOM_ROUNDS);
        Database database = busy.database;
        WorkerSettings settings = WorkerSettings.group(NAME)
                .withExactlyOnce()
                .with("session.timeout.ms", "6000")
                .with("heartbeat.interval.ms", "500");
        // Small batches put the ends of Kafka's transactions inside Oracle's.
        ConnectorConfig config = Source.example("source-exactly-once.json", NAME, database.redoDirectory())
                .with("redo.online.paths", database.onlineDirectory())
                .with("reload.acknowledged", rehearsal.reloadScns())
                .with("time.precision.mode", "isostring")
                .with("max.batch.size", BusyDatabase.LEDGER_ROWS * 3 / 4);
        try (Worker first = cluster.startWorker(settings);
                Worker second = cluster.startWorker(settings);
                Source source = new Source(first.rest(), config)) {
            Future<?> work = application.scheduleWithFixedDelay(busy::round, 0, 250, TimeUnit.MILLISECONDS);
            for (int kill = 1; kill <= KILLS; kill++) {
                awaitRandomMoment(source);
                Worker victim = taskWorker(first.rest()).equals(first.id()) ? first : second;
                victim.kill();
                victim.start();
                if (kill == (KILLS + 1) / 2) {
                    awaitRandomMoment(source);
                    cluster.broker().restart();
                }
            }
            awaitRandomMoment(source);
            if (!work.cancel(false)) {
                work.get();
            }

            source.awaitOffset(application.submit(busy::finish).get());
            events.addAll(source.rest());
            ExpectedEvents.assertSame(events, database.expected());
            ExpectedEvents.assertSameDdl(source.schemaChanges(), database.ddl().events());
            assertThat(database.ddl().events()).isNotEmpty();
            System.out.printf(
                    "%d kills: %d changes and %d schema changes arrived once%n",
                    KILLS, database.expected().size(), database.ddl().events().size());
        }
    }

    /** Some time after the task has shown that it runs, when it may be catching up or live. */
    private void awaitRandomMoment(Source source) throws InterruptedException {
        events.addAll(source.rest());
        events.addAll(source.take(1));
        Thread.sleep(random.nextInt(2000));
    }

    private static String taskWorker(ConnectClient connect) {
        return Wait.forValue("the task runs", () -> {
            connect.requireHealthy(NAME);
            return connect.taskWorker(NAME);
        });
    }
}
