package io.redolent.cluster;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.examples.Expander;
import org.jspecify.annotations.Nullable;

/**
 * A broker, Connect workers, a schema registry and databases. Each starts when it is first asked for, and all end
 * when the cluster is closed or the JVM exits. Their logs stay in {@link #logs()}.
 */
public final class Cluster implements AutoCloseable {
    private final Workspace workspace;
    private final Jvm jvm;
    private @Nullable Broker broker;
    private @Nullable Registry registry;
    private @Nullable Postgres postgres;
    private @Nullable MariaDb mariaDb;
    private @Nullable Path redolentPlugin;
    private int workers;

    /**
     * @param checkout the built checkout, which holds the services and the plugin archive
     * @param directory for data and logs; those of an earlier cluster there are removed
     */
    public Cluster(Path checkout, Path directory, Jvm jvm) {
        workspace = new Workspace(checkout, directory);
        this.jvm = jvm;
    }

    public synchronized Broker broker() {
        if (broker == null) {
            broker = new Broker(workspace, jvm);
        }
        return broker;
    }

    public synchronized Registry registry() {
        if (registry == null) {
            registry = new Registry(workspace);
        }
        return registry;
    }

    public synchronized Postgres postgres() {
        if (postgres == null) {
            postgres = new Postgres(workspace);
        }
        return postgres;
    }

    public synchronized MariaDb mariaDb() {
        if (mariaDb == null) {
            mariaDb = new MariaDb(workspace);
        }
        return mariaDb;
    }

    /** For {@link WorkerSettings#withPlugins}: Debezium's JDBC sink, as released. */
    public Path jdbcSink() {
        return workspace.service("jdbc-sink");
    }

    /** For {@link WorkerSettings#withPlugins}: the plugin archive, unzipped, with the jars of these classes added. */
    public Path redolentPluginWith(String name, Class<?>... added) {
        Path plugins = workspace.directory("plugins/" + name);
        return Wait.unchecked("unzip the plugin archive", () -> {
            new Expander().expand(pluginArchive(), plugins);
            try (DirectoryStream<Path> unzipped = Files.newDirectoryStream(plugins)) {
                Path plugin = unzipped.iterator().next();
                for (Class<?> type : added) {
                    Path jar = Path.of(type.getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI());
                    Files.copy(jar, plugin.resolve(jar.getFileName()));
                }
            }
            return plugins;
        });
    }

    /** Starts a worker that has Redolent's plugin archive unzipped on its plugin path. */
    public synchronized Worker startWorker(WorkerSettings settings) {
        return startBareWorker(settings.withPlugins(redolentPlugin()));
    }

    /** Starts a worker with only the plugins that the settings name. */
    public synchronized Worker startBareWorker(WorkerSettings settings) {
        Worker worker = new Worker(workspace, "worker-" + ++workers, jvm, broker(), settings);
        worker.awaitReady();
        return worker;
    }

    /** Replaces each address of a broker or a registry in a connector's settings with this cluster's. */
    public ConnectorConfig localize(ConnectorConfig connector) {
        ConnectorConfig local = connector;
        for (String key : connector.config().keySet()) {
            if (key.endsWith("bootstrap.servers")) {
                local = local.with(key, broker().bootstrapServers());
            } else if (key.endsWith("schema.registry.url")) {
                local = local.with(key, registry().url());
            } else if (key.endsWith("apicurio.registry.url")) {
                local = local.with(key, registry().apicurioUrl());
            }
        }
        return local;
    }

    /** A reader of the topics whose whole name matches a regular expression. */
    public TopicReader read(String topics) {
        return new TopicReader(broker(), Pattern.compile(topics));
    }

    public ConfluentReader confluentReader() {
        return new ConfluentReader(registry());
    }

    /** A directory that is removed with the cluster. */
    public Path scratch(String name) {
        return workspace.directory("scratch/" + name);
    }

    public Path logs() {
        return workspace.logs();
    }

    @Override
    public void close() {
        workspace.close();
    }

    private Path redolentPlugin() {
        if (redolentPlugin == null) {
            redolentPlugin = redolentPluginWith("plain");
        }
        return redolentPlugin;
    }

    private Path pluginArchive() throws IOException {
        Path target = workspace.checkout().resolve("connector/source/target");
        List<Path> archives = new ArrayList<>();
        try (DirectoryStream<Path> matches = Files.newDirectoryStream(target, "redolent-*-plugin.zip")) {
            matches.forEach(archives::add);
        }
        if (archives.size() != 1) {
            throw new ClusterException(
                    target + " holds " + archives.size() + " plugin archives, not one. Run: mvn clean package");
        }
        return archives.get(0);
    }
}
