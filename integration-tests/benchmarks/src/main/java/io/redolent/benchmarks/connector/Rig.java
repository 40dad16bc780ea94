package io.redolent.benchmarks.connector;

import io.redolent.benchmarks.decode.Folders;
import io.redolent.cluster.Cluster;
import io.redolent.cluster.ConnectorConfig;
import io.redolent.cluster.Jvm;
import io.redolent.cluster.Worker;
import io.redolent.cluster.WorkerSettings;
import io.redolent.testing.Checkout;
import java.nio.file.Path;
import java.util.stream.DoubleStream;

/** The cluster and the example configs as these benchmarks use them. */
final class Rig {
    private Rig() {}

    static Cluster cluster() {
        return new Cluster(Checkout.root(), Folders.work().resolve("cluster"), Jvm.PRODUCTION);
    }

    static WorkerSettings worker(String side, boolean exactlyOnce) {
        return exactlyOnce ? WorkerSettings.group(side + "-once").withExactlyOnce() : WorkerSettings.group(side);
    }

    /** The example for that delivery, on a folder that the simulator writes. */
    static ConnectorConfig example(Cluster cluster, boolean exactlyOnce, String name, Path logs) {
        String file = exactlyOnce ? "source-exactly-once.json" : "source-log-files.json";
        return cluster.localize(ConnectorConfig.read(Checkout.root().resolve("config-examples/" + file)))
                .named(name)
                .with("topic.prefix", name)
                .with("schema.history.internal.kafka.topic", "history." + name)
                .with("redo.archive.paths", logs.resolve("redo"))
                .with("dictionary.file", logs.resolve("dictionary.json"))
                .without("table.include.list", "redo.online.paths");
    }

    static String ordersTopic(String name) {
        return name + ".APP.ORDERS";
    }

    static double cpuSeconds(Worker worker) {
        return worker.process().info().totalCpuDuration().orElseThrow().toNanos() / 1e9;
    }

    /** By nearest rank. */
    static double percentile(DoubleStream values, int percent) {
        double[] sorted = values.sorted().toArray();
        return sorted[(int) Math.ceil(sorted.length * percent / 100.0) - 1];
    }
}
