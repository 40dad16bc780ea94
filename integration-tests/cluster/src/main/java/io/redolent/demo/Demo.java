package io.redolent.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.redolent.cluster.Cluster;
import io.redolent.cluster.ClusterException;
import io.redolent.cluster.ConnectorConfig;
import io.redolent.cluster.Jvm;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Runs the connector on a cluster of its own. Its arguments are the built checkout and, optionally, a config. */
public final class Demo {
    private Demo() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path checkout = Path.of(arguments[0]);
        PrintStream out = new PrintStream(System.out, true, UTF_8);
        try {
            run(checkout, arguments.length > 1 ? ConnectorConfig.read(Path.of(arguments[1])) : null, out);
        } catch (ClusterException e) {
            System.err.println("demo: " + e.getMessage());
            System.exit(1);
        }
        System.exit(0);
    }

    private static void run(Path checkout, @Nullable ConnectorConfig own, PrintStream out)
            throws IOException, InterruptedException {
        Cluster cluster = new Cluster(checkout, Files.createTempDirectory("redolent-demo-"), Jvm.LIGHT);
        try (cluster) {
            if (own == null) {
                new ShopDemo(cluster, checkout.resolve("config-examples"), out).run();
            } else {
                new OwnLogsDemo(cluster, out).run(own);
            }
        } catch (RuntimeException e) {
            awaitHaltIfInterrupted();
            throw e;
        }
        out.println("Everything is stopped. The services' logs are in " + cluster.logs());
    }

    /** Ctrl-C reaches the services too, and their going is then no failure to report. */
    private static void awaitHaltIfInterrupted() throws InterruptedException {
        try {
            Runtime.getRuntime().removeShutdownHook(new Thread(() -> {}));
        } catch (IllegalStateException shuttingDown) {
            Thread.currentThread().join();
        }
    }
}
