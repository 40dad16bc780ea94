package io.redolent.benchmarks.connector;

import io.debezium.config.CommonConnectorConfig;
import io.redolent.benchmarks.decode.Folders;
import io.redolent.benchmarks.decode.RedoLoad;
import io.redolent.cluster.Cluster;
import io.redolent.cluster.ConnectorConfig;
import io.redolent.cluster.Worker;
import io.redolent.cluster.WorkerSettings;
import io.redolent.testing.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;
import org.apache.kafka.connect.source.SourceRecord;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "kafka",
        description = "Times redo files to Avro in Kafka through a worker, beside a source that decodes nothing and"
                + " uses Confluent's converter.")
public final class KafkaSpeed implements Callable<Integer> {
    /** How many of the connector's first records the other source repeats. */
    private static final int SAMPLE = 1024;

    private static final String PEER_CONVERTER = "io.confluent.connect.avro.AvroConverter";

    @Option(
            names = "--peer",
            required = true,
            showDefaultValue = CommandLine.Help.Visibility.NEVER,
            description = "A folder with the jars of Confluent's converter and its libraries.")
    private Path peer = Path.of("");

    @Option(names = "--size", paramLabel = "MB", description = "Megabytes of redo.")
    private int megabytes = 500;

    @Option(names = "--rounds", description = "Turns for each side, after one to warm up. The median is printed.")
    private int rounds = 3;

    @Option(names = "--workload", description = "One of ${COMPLETION-CANDIDATES}.")
    private RedoLoad load = RedoLoad.OLTP;

    @Option(names = "--exactly-once", split = ",", arity = "1", description = "The deliveries to time.")
    private List<Boolean> deliveries = new ArrayList<>(List.of(false, true));

    @Option(names = "--set", description = "A connector setting for both sides, over the example's.")
    private Map<String, String> overrides = new HashMap<>();

    @Option(names = "--directory", description = "Where logs are kept for the next run.")
    private Path directory = Folders.work().resolve("decode");

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (!Files.isDirectory(peer)) {
            throw new IOException(peer + " is not a folder");
        }
        Path logs = load.logs(directory.toAbsolutePath(), megabytes);
        long[] keys = OrderKeys.inLogs(logs);
        try (Cluster cluster = Rig.cluster()) {
            Path sample = saveSample(logs, Math.min(SAMPLE, keys.length), cluster.scratch("sample"));
            Path plugins = peerPlugins(cluster.scratch("peer-plugins"));
            System.out.printf("%,d records of %s%n", keys.length, load);
            System.out.printf(
                    "%-13s %-24s %10s %22s %6s%n",
                    "Exactly once", "Source", "Records/s", "Worker CPU, us/record", "Ratio");
            for (boolean exactlyOnce : deliveries) {
                WorkerSettings peers = Rig.worker("ready-made", exactlyOnce)
                        .withPlugins(plugins)
                        .with("plugin.discovery", "hybrid_warn");
                try (Worker ours = cluster.startWorker(Rig.worker("redolent", exactlyOnce));
                        Worker theirs = cluster.startBareWorker(peers)) {
                    compare(cluster, ours, theirs, exactlyOnce, new Input(logs, keys, sample));
                }
            }
        }
        return 0;
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Input(Path logs, long[] keys, Path sample) {}

    private void compare(Cluster cluster, Worker ours, Worker theirs, boolean exactlyOnce, Input input) {
        long[] keys = input.keys();
        long[] repeatedKeys = new long[keys.length];
        Arrays.setAll(repeatedKeys, i -> keys[i % SAMPLE]);
        List<Turn> ourTurns = new ArrayList<>();
        List<Turn> theirTurns = new ArrayList<>();
        for (int round = 0; round <= rounds; round++) {
            ConnectorConfig config = Rig.example(cluster, exactlyOnce, "run-" + exactlyOnce + round, input.logs());
            for (Map.Entry<String, String> override : overrides.entrySet()) {
                config = config.with(override.getKey(), override.getValue());
            }
            Turn their = Turn.take(cluster, theirs, readyMade(config, input), repeatedKeys, SAMPLE);
            Turn our = Turn.take(cluster, ours, config, keys, SAMPLE);
            if (!our.firstRows().equals(their.firstRows())) {
                throw new IllegalStateException("The two sources sent different rows");
            }
            if (round > 0) {
                theirTurns.add(their);
                ourTurns.add(our);
            }
        }
        print(exactlyOnce, "Ready-made, Confluent's", theirTurns, theirTurns);
        print(exactlyOnce, "Redolent", ourTurns, theirTurns);
    }

    /** With the same producer, batch and delivery settings. */
    private static ConnectorConfig readyMade(ConnectorConfig ours, Input input) {
        String name = ours.name() + "-ready-made";
        return ours.named(name)
                .with("connector.class", ReadyMadeSource.class.getName())
                .with("key.converter", PEER_CONVERTER)
                .with("value.converter", PEER_CONVERTER)
                .with(ReadyMadeSource.FILE, input.sample())
                .with(ReadyMadeSource.COUNT, input.keys().length)
                .with(ReadyMadeSource.TOPIC, Rig.ordersTopic(name))
                .withDefault(ReadyMadeSource.BATCH_SIZE, CommonConnectorConfig.DEFAULT_MAX_BATCH_SIZE);
    }

    private static Path saveSample(Path logs, int count, Path folder) throws IOException, InterruptedException {
        List<SourceRecord> records = new ArrayList<>();
        try (EmbeddedTask task = new EmbeddedTask(logs, "sample")) {
            task.read(count, records::add);
        }
        Path file = folder.resolve("records.jsonl");
        ReadyMadeSource.save(records.subList(0, count), file);
        return file;
    }

    private Path peerPlugins(Path plugins) throws IOException {
        Path plugin = plugins.resolve("ready-made");
        FileUtils.copyDirectory(peer.toFile(), plugin.toFile());
        Path target = Checkout.root().resolve("integration-tests/benchmarks/target");
        FileUtils.copyToDirectory(FileUtils.listFiles(target.toFile(), new String[] {"jar"}, false), plugin.toFile());
        return plugins;
    }

    private static void print(boolean exactlyOnce, String source, List<Turn> turns, List<Turn> peers) {
        System.out.printf(
                Locale.ROOT,
                "%-13s %-24s %,10.0f %22.2f %5.2fx%n",
                exactlyOnce ? "on" : "off",
                source,
                medianRate(turns),
                Rig.percentile(turns.stream().mapToDouble(Turn::cpuMicrosPerRecord), 50),
                medianRate(turns) / medianRate(peers));
    }

    private static double medianRate(List<Turn> turns) {
        return Rig.percentile(turns.stream().mapToDouble(Turn::recordsPerSecond), 50);
    }
}
