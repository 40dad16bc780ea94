package io.redolent.demo;

import io.redolent.cluster.Cluster;
import io.redolent.cluster.ConnectClient;
import io.redolent.cluster.ConnectorConfig;
import io.redolent.cluster.TopicReader;
import io.redolent.cluster.WorkerSettings;
import io.redolent.simulator.Database;
import io.redolent.simulator.Shop;
import io.redolent.simulator.Table;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Replicates a simulated shop into PostgreSQL with the example configs, and compares the two. */
final class ShopDemo {
    private static final String TOPIC_PREFIX = "oracle";
    private static final int TRANSACTIONS_BEFORE_DDL = 12;
    private static final int TRANSACTIONS_AFTER_DDL = 6;
    private static final long PAUSE_MILLIS = 250;

    private final Cluster cluster;
    private final PrintStream out;
    private final ConnectorConfig source;
    private final ConnectorConfig sink;
    private final Database oracle;
    private final Shop shop;

    ShopDemo(Cluster cluster, Path examples, PrintStream out) {
        this.cluster = cluster;
        this.out = out;
        oracle = Database.builder(cluster.scratch("shop"))
                .online()
                .startTime(ZonedDateTime.now(ZoneId.systemDefault()))
                .open();
        shop = new Shop(oracle);
        source = ConnectorConfig.read(examples.resolve("source-log-files.json"))
                .with("redo.archive.paths", oracle.redoDirectory())
                .with("redo.online.paths", oracle.onlineDirectory())
                .with("time.precision.mode", "isostring");
        sink = ConnectorConfig.read(examples.resolve("sink-postgresql.json"));
    }

    void run() throws InterruptedException {
        out.println("There is no Oracle here: a simulated shop database writes the redo logs. All the rest is real.");
        out.println("To read your own logs, run: bin/demo CONNECTOR.json");
        out.println();
        out.println("Starting a Kafka broker, a Connect worker, a schema registry and PostgreSQL on loopback...");
        ConnectClient connect = cluster.startWorker(WorkerSettings.group("demo").withPlugins(cluster.jdbcSink()))
                .rest();
        Replica replica = new Replica(cluster.postgres().createDatabase("replica"), TOPIC_PREFIX);

        oracle.dictionary().extract();
        oracle.switchLog();
        out.println("Posting source-log-files.json and sink-postgresql.json from config-examples.");
        out.println("The connector has no database connection: it learns the tables from a dictionary in the logs.");
        connect.create(cluster.localize(source));
        connect.create(replica.database().asTargetOf(cluster.localize(sink)));

        try (TopicReader topics = cluster.read(TOPIC_PREFIX + "(\\..+)?")) {
            out.println();
            trade(TRANSACTIONS_BEFORE_DDL, topics, connect);
            awaitCopy(replica, connect);
            out.println("\nORDERS in PostgreSQL has the columns " + replica.columns(shop.orders()) + "\n");

            out.println("the shop starts to offer gift notes");
            shop.addGiftNotes();
            oracle.flush();
            show(1, topics, connect);
            trade(TRANSACTIONS_AFTER_DDL, topics, connect);
            awaitCopy(replica, connect);
            out.println("\nORDERS in PostgreSQL now has the columns " + replica.columns(shop.orders()));
        }
        for (Table table : oracle.tables()) {
            out.println("\n" + table.qualifiedName() + " in PostgreSQL:");
            replica.rows(table).forEach(row -> out.println("  " + row));
        }
        out.println("\nPostgreSQL equals the source in every value of its "
                + oracle.tables().stream()
                        .mapToInt(table -> table.snapshot().size())
                        .sum() + " rows.");
    }

    private void trade(int transactions, TopicReader topics, ConnectClient connect) throws InterruptedException {
        for (int i = 0; i < transactions; i++) {
            int before = oracle.expected().size();
            out.println(shop.next());
            oracle.flush();
            // A tombstone follows each delete.
            int records = oracle.expected().stream()
                    .skip(before)
                    .mapToInt(change -> change.op().equals("d") ? 2 : 1)
                    .sum();
            show(records, topics, connect);
            Thread.sleep(PAUSE_MILLIS);
        }
    }

    private void show(int count, TopicReader topics, ConnectClient connect) {
        List<ConsumerRecord<byte[], byte[]>> records = topics.take(count, () -> connect.requireHealthy(source.name()));
        new ChangePrinter(cluster.confluentReader(), out).print(records);
    }

    private void awaitCopy(Replica replica, ConnectClient connect) {
        connect.awaitWhileHealthy(
                sink.name(),
                "PostgreSQL equals the source",
                () -> oracle.tables().stream().allMatch(replica::hasCopyOf));
    }
}
