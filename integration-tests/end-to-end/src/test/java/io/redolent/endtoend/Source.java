package io.redolent.endtoend;

import com.fasterxml.jackson.databind.JsonNode;
import io.redolent.cluster.ConfluentReader;
import io.redolent.cluster.ConnectClient;
import io.redolent.cluster.ConnectorConfig;
import io.redolent.cluster.TopicReader;
import java.nio.file.Path;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** A source connector that a test has posted, with a reader of its tables' topics. Closing deletes the connector. */
final class Source implements AutoCloseable {
    private final ConnectClient connect;
    private final String name;
    private final String prefix;
    private final TopicReader topics;
    private final ConfluentReader avro = SharedCluster.cluster().confluentReader();

    /** A record as Confluent's client reads it. A missing key or value is a null node. */
    record Event(String topic, JsonNode key, JsonNode value) {
        String op() {
            return value.path("op").asText();
        }
    }

    Source(ConnectClient connect, ConnectorConfig config) {
        this.connect = connect;
        name = config.name();
        prefix = config.config().get("topic.prefix");
        topics = SharedCluster.cluster().read(prefix + "\\.[^.]+\\.[^.]+");
        connect.create(config);
    }

    /** On the shared worker. */
    static Source post(ConnectorConfig config) {
        return new Source(SharedCluster.worker().rest(), config);
    }

    /** An example config for all tables in these logs, whose connector, topics and history go by one name. */
    static ConnectorConfig example(String fileName, String name, Path archive) {
        return SharedCluster.example(fileName)
                .named(name)
                .with("topic.prefix", name)
                .with("schema.history.internal.kafka.topic", "history." + name)
                .with("redo.archive.paths", archive)
                .without("table.include.list");
    }

    static ConnectorConfig logFiles(String name, Path archive) {
        return example("source-log-files.json", name, archive);
    }

    List<ConsumerRecord<byte[], byte[]>> takeRaw(int count) {
        return topics.take(count, () -> connect.requireHealthy(name));
    }

    /** Waits for the next records. */
    List<Event> take(int count) {
        return read(takeRaw(count));
    }

    /** The records that are in the topics now, and have not been taken. */
    List<Event> rest() {
        return read(topics.drain());
    }

    String awaitFailure() {
        return connect.awaitFailure(name);
    }

    /** All that are in their topic now. */
    List<Event> schemaChanges() {
        try (TopicReader reader = SharedCluster.cluster().read(prefix)) {
            return read(reader.drain());
        }
    }

    void stop() {
        connect.stop(name);
    }

    void resume() {
        connect.resume(name);
    }

    void restartFailed() {
        connect.restartFailed(name);
    }

    /** As Connect has stored it. */
    JsonNode offset() {
        return connect.offsets(name).at("/offsets/0/offset");
    }

    /** Waits until the stored offset has passed a commit. */
    void awaitOffset(long commitScn) {
        connect.awaitWhileHealthy(name, "the offset has passed SCN " + commitScn, () -> {
            JsonNode offset = offset();
            long scn = offset.path("scn").asLong();
            return scn > commitScn
                    || (scn == commitScn && offset.path("record_done").asInt() == 1);
        });
    }

    @Override
    public void close() {
        topics.close();
        connect.delete(name);
    }

    private List<Event> read(List<ConsumerRecord<byte[], byte[]>> records) {
        return records.stream()
                .map(record -> new Event(record.topic(), avro.readTree(record.key()), avro.readTree(record.value())))
                .toList();
    }
}
