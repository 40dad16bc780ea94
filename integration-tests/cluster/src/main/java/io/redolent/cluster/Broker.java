package io.redolent.cluster;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.Uuid;

/** A Kafka broker that is its own KRaft controller. It creates topics on first use, with one partition. */
public final class Broker {
    private static final String NAME = "broker";
    private static final String READY = "Kafka Server started";

    private final Workspace workspace;
    private final Jvm jvm;
    private final String address = Ports.HOST + ":" + Ports.free();
    private final Path properties;
    private ChildProcess process;
    private int starts;

    Broker(Workspace workspace, Jvm jvm) {
        this.workspace = workspace;
        this.jvm = jvm;
        properties = workspace.writeProperties(NAME, settings(address, workspace.directory("kafka-logs")));
        String clusterId = Uuid.randomUuid().toString();
        workspace
                .startKafka(
                        "broker-format",
                        Jvm.LIGHT.options(),
                        "kafka.tools.StorageTool",
                        "format",
                        "--cluster-id=" + clusterId,
                        "--config=" + properties)
                .awaitSuccess();
        process = start();
    }

    public String bootstrapServers() {
        return address;
    }

    /** SIGKILL, then a start on the same data and port. */
    public void restart() {
        process.kill();
        process = start();
    }

    public void createTopic(String name, int partitions, Map<String, String> settings) {
        NewTopic topic = new NewTopic(name, partitions, (short) 1).configs(settings);
        ask(admin -> admin.createTopics(List.of(topic)).all());
    }

    /** Sends one request with Kafka's admin client, and waits for the answer. */
    public <T> T ask(Function<Admin, Future<T>> request) {
        Admin admin = Admin.create(Map.<String, Object>of("bootstrap.servers", address));
        try {
            return Wait.unchecked("ask the broker", () -> request.apply(admin).get());
        } finally {
            admin.close(Duration.ZERO);
        }
    }

    private ChildProcess start() {
        ChildProcess started = workspace.startKafka(NAME, jvm.options(), "kafka.Kafka", properties.toString());
        int expected = ++starts;
        started.awaitReady(
                () -> started.log().lines().filter(line -> line.contains(READY)).count() == expected);
        return started;
    }

    private static Map<String, String> settings(String address, Path data) {
        String controller = Ports.HOST + ":" + Ports.free();
        Map<String, String> settings = new HashMap<>();
        settings.put("process.roles", "broker,controller");
        settings.put("node.id", "1");
        settings.put("controller.quorum.voters", "1@" + controller);
        settings.put("controller.listener.names", "CONTROLLER");
        settings.put("listeners", "PLAINTEXT://" + address + ",CONTROLLER://" + controller);
        settings.put("advertised.listeners", "PLAINTEXT://" + address + ",CONTROLLER://" + controller);
        settings.put("log.dirs", data.toString());
        settings.put("log.cleaner.dedupe.buffer.size", "4194304");
        settings.put("group.initial.rebalance.delay.ms", "0");
        // After a kill, the broker can register again only once its old session has run out.
        settings.put("broker.session.timeout.ms", "6000");
        settings.put("broker.heartbeat.interval.ms", "500");
        settings.put("offsets.topic.num.partitions", "1");
        settings.put("offsets.topic.replication.factor", "1");
        for (String log : List.of("transaction.state.log", "share.coordinator.state.topic")) {
            settings.put(log + ".num.partitions", "1");
            settings.put(log + ".replication.factor", "1");
            settings.put(log + ".min.isr", "1");
        }
        return settings;
    }
}
