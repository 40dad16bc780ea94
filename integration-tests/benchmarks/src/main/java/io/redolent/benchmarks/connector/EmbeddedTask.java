package io.redolent.benchmarks.connector;

import io.redolent.connector.OracleRedoTask;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.apache.kafka.common.metrics.PluginMetrics;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTaskContext;
import org.apache.kafka.connect.storage.OffsetStorageReader;
import org.jspecify.annotations.Nullable;

/** The connector's task with no worker around it, on a folder that the simulator wrote. */
public final class EmbeddedTask implements AutoCloseable {
    private final OracleRedoTask task = new OracleRedoTask();
    private final AtomicReference<Map<String, Object>> storedOffset = new AtomicReference<>();

    EmbeddedTask(Path logs, String topicPrefix) {
        this(logs, topicPrefix, Map.of(), null);
    }

    /** @param offset null for a first start */
    public EmbeddedTask(Path logs, String topicPrefix, Map<String, String> more, @Nullable Map<String, Object> offset) {
        storedOffset.set(offset);
        Map<String, String> settings = new HashMap<>(Map.of(
                "topic.prefix",
                topicPrefix,
                "redo.archive.paths",
                logs.resolve("redo").toString(),
                "dictionary.file",
                logs.resolve("dictionary.json").toString(),
                "heartbeat.interval.ms",
                "0"));
        settings.putAll(more);
        task.initialize(new Context(settings, storedOffset));
        task.start(settings);
    }

    /** Hands on that many records, and at most the rest of the last one's batch. */
    public void read(long count, Consumer<SourceRecord> consumer) throws InterruptedException {
        for (long left = count; left > 0; ) {
            for (SourceRecord record : task.poll()) {
                if (record.topic().startsWith("__debezium-heartbeat.")) {
                    // A load waits until this offset is stored.
                    storedOffset.set(new HashMap<>(record.sourceOffset()));
                } else {
                    consumer.accept(record);
                    left--;
                }
            }
        }
    }

    @Override
    public void close() {
        task.stop();
    }

    private record Context(@Override Map<String, String> configs, AtomicReference<Map<String, Object>> stored)
            implements SourceTaskContext, OffsetStorageReader {
        @Override
        public OffsetStorageReader offsetStorageReader() {
            return this;
        }

        @Override
        public PluginMetrics pluginMetrics() {
            throw new UnsupportedOperationException();
        }

        @Override
        public <T> @Nullable Map<String, Object> offset(Map<String, T> partition) {
            return stored.get();
        }

        @Override
        public <T> Map<Map<String, T>, Map<String, Object>> offsets(Collection<Map<String, T>> partitions) {
            return Map.of();
        }
    }
}
