package io.redolent.connector;

import io.debezium.config.Configuration;
import io.debezium.storage.kafka.history.KafkaSchemaHistory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A schema history's topic must keep every record. One that a broker made by itself has the broker's retention. */
record HistoryTopic(String brokers, String name) {
    private static final Logger LOG = LoggerFactory.getLogger(HistoryTopic.class);

    /** Debezium spells "for ever" as a very long time. */
    private static final long CENTURY_MILLIS = Duration.ofDays(36_500).toMillis();

    static void requireLasting(Configuration store) throws InterruptedException {
        HistoryTopic topic = new HistoryTopic(
                store.getString(KafkaSchemaHistory.BOOTSTRAP_SERVERS), store.getString(KafkaSchemaHistory.TOPIC));
        // Debezium creates the topic with the producer's settings too.
        Configuration client = store.subset(KafkaSchemaHistory.CONFIGURATION_FIELD_PREFIX_STRING + "producer.", true)
                .edit()
                .withDefault(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG, topic.brokers)
                .build();
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic.name);
        Admin admin = Admin.create(client.asProperties());
        try {
            topic.requireLasting(Objects.requireNonNull(
                    admin.describeConfigs(List.of(resource)).values().get(resource)));
        } finally {
            // A task that is stopped does not wait for the answer.
            admin.close(Duration.ZERO);
        }
    }

    void requireLasting(Future<Config> described) throws InterruptedException {
        try {
            requireLasting(described.get());
        } catch (ExecutionException e) {
            Throwable cause = e.getCause();
            // A broker may not yet know a topic that was created a moment ago.
            if (!(cause instanceof AuthorizationException
                    || cause instanceof UnsupportedVersionException
                    || cause instanceof UnknownTopicOrPartitionException)) {
                throw new ConnectException("The schema history topic " + name + " cannot be described: " + cause, e);
            }
            LOG.warn("The retention of the schema history topic {} is not checked: {}", name, cause.toString());
        }
    }

    private void requireLasting(Config config) {
        List<String> faults = new ArrayList<>();
        check(config.get(TopicConfig.CLEANUP_POLICY_CONFIG), policy -> policy.contains("compact"), faults);
        check(config.get(TopicConfig.RETENTION_MS_CONFIG), HistoryTopic::expires, faults);
        check(config.get(TopicConfig.RETENTION_BYTES_CONFIG), bytes -> Long.parseLong(bytes) >= 0, faults);
        if (!faults.isEmpty()) {
            throw new ConnectException("The schema history topic " + name + " would lose records, since it has "
                    + String.join(" and ", faults) + ". Run kafka-configs.sh --bootstrap-server " + brokers
                    + " --alter --entity-type topics --entity-name " + name
                    + " --add-config cleanup.policy=delete,retention.ms=-1,retention.bytes=-1 and restart the task");
        }
    }

    private static void check(@Nullable ConfigEntry entry, Predicate<String> loses, List<String> faults) {
        if (entry != null && entry.value() != null && loses.test(entry.value())) {
            faults.add(entry.name() + "=" + entry.value());
        }
    }

    private static boolean expires(String retention) {
        long millis = Long.parseLong(retention);
        return millis >= 0 && millis < CENTURY_MILLIS;
    }
}
