package io.redolent.cluster;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A distributed Kafka Connect worker. */
public final class Worker implements AutoCloseable {
    private static final Duration GRACE = Duration.ofSeconds(30);

    private final Workspace workspace;
    private final String name;
    private final Jvm jvm;
    private final String address = Ports.HOST + ":" + Ports.free();
    private final Path properties;
    private ChildProcess process;

    Worker(Workspace workspace, String name, Jvm jvm, Broker broker, WorkerSettings settings) {
        this.workspace = workspace;
        this.name = name;
        this.jvm = jvm;
        properties = workspace.writeProperties(name, properties(address, broker, settings));
        process = launch();
    }

    /** As {@code worker_id} in a task's status. */
    public String id() {
        return address;
    }

    public String url() {
        return "http://" + address;
    }

    public ConnectClient rest() {
        return new ConnectClient(url());
    }

    public ProcessHandle process() {
        return process.handle();
    }

    public String log() {
        return process.log();
    }

    /** SIGTERM, and waits for the exit. */
    public void stop() {
        process.stop(GRACE);
    }

    /** SIGKILL. */
    public void kill() {
        process.kill();
    }

    /** After a stop or a kill: starts again on the same port, and waits until it serves. */
    public void start() {
        process = launch();
        awaitReady();
    }

    @Override
    public void close() {
        kill();
    }

    void awaitReady() {
        JsonHttp http = new JsonHttp(url());
        process.awaitReady(() -> http.answers("/health"));
    }

    private ChildProcess launch() {
        return workspace.startKafka(
                name, jvm.options(), "org.apache.kafka.connect.cli.ConnectDistributed", properties.toString());
    }

    private static Map<String, String> properties(String address, Broker broker, WorkerSettings settings) {
        Map<String, String> properties = new HashMap<>();
        properties.put("bootstrap.servers", broker.bootstrapServers());
        properties.put("listeners", "http://" + address);
        properties.put("group.id", settings.group());
        for (String store : List.of("config", "offset", "status")) {
            properties.put(store + ".storage.topic", "_" + settings.group() + "-" + store);
            properties.put(store + ".storage.replication.factor", "1");
        }
        properties.put("offset.storage.partitions", "1");
        properties.put("status.storage.partitions", "1");
        properties.put("offset.flush.interval.ms", "1000");
        properties.put("scheduled.rebalance.max.delay.ms", "0");
        properties.put("task.shutdown.graceful.timeout.ms", Long.toString(GRACE.toMillis()));
        // A sink that subscribes by pattern sees a new topic only when it refreshes its metadata.
        properties.put("consumer.metadata.max.age.ms", "1000");
        properties.put("consumer.isolation.level", "read_committed");
        properties.put("key.converter", "org.apache.kafka.connect.json.JsonConverter");
        properties.put("value.converter", "org.apache.kafka.connect.json.JsonConverter");
        properties.put("config.providers", "file,env");
        properties.put("config.providers.file.class", "org.apache.kafka.common.config.provider.FileConfigProvider");
        properties.put("config.providers.env.class", "org.apache.kafka.common.config.provider.EnvVarConfigProvider");
        properties.put("plugin.discovery", "service_load");
        properties.put(
                "plugin.path",
                settings.pluginPath().stream().map(Path::toString).collect(joining(",")));
        properties.putAll(settings.properties());
        return properties;
    }
}
