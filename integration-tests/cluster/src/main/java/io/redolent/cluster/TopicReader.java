package io.redolent.cluster;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Reads the committed records of all topics that match a pattern, from their start, also of topics made later. */
public final class TopicReader implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration DISCOVERY_INTERVAL = Duration.ofMillis(300);

    private final Pattern topics;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final List<ConsumerRecord<byte[], byte[]>> unread = new ArrayList<>();
    private long nextDiscovery = System.nanoTime();

    TopicReader(Broker broker, Pattern topics) {
        this.topics = topics;
        Map<String, Object> settings = Map.of(
                "bootstrap.servers",
                broker.bootstrapServers(),
                "isolation.level",
                "read_committed",
                "auto.offset.reset",
                "earliest",
                "allow.auto.create.topics",
                false,
                "fetch.max.wait.ms",
                100,
                "max.poll.records",
                10_000,
                "default.api.timeout.ms",
                (int) Wait.PATIENCE.toMillis());
        consumer = new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    /** What has arrived, after a short wait if nothing has. */
    public List<ConsumerRecord<byte[], byte[]>> poll() {
        if (unread.isEmpty()) {
            fetch();
        }
        return remove(unread.size());
    }

    /**
     * Waits for the next records.
     *
     * @param check run while none arrive, to throw if none ever will
     */
    public List<ConsumerRecord<byte[], byte[]>> take(int count, Runnable check) {
        try {
            Wait.until(count + " records are in " + topics, () -> {
                while (unread.size() < count) {
                    if (!fetch()) {
                        check.run();
                        return false;
                    }
                }
                return true;
            });
        } catch (ClusterException e) {
            throw new ClusterException("With " + unread.size() + " of " + count + " records: " + e.getMessage(), e);
        }
        return remove(count);
    }

    /** All that is in the topics now and has not been read. */
    public List<ConsumerRecord<byte[], byte[]>> drain() {
        discover();
        consumer.endOffsets(consumer.assignment()).forEach((partition, end) -> {
            while (consumer.position(partition) < end) {
                fetch();
            }
        });
        return remove(unread.size());
    }

    @Override
    public void close() {
        consumer.close();
    }

    private List<ConsumerRecord<byte[], byte[]>> remove(int count) {
        List<ConsumerRecord<byte[], byte[]>> head = unread.subList(0, count);
        List<ConsumerRecord<byte[], byte[]>> records = List.copyOf(head);
        head.clear();
        return records;
    }

    private boolean fetch() {
        if (System.nanoTime() - nextDiscovery >= 0) {
            discover();
        }
        if (consumer.assignment().isEmpty()) {
            return Wait.unchecked("wait for a topic", () -> {
                Thread.sleep(POLL.toMillis());
                return false;
            });
        }
        int before = unread.size();
        consumer.poll(POLL).forEach(unread::add);
        return unread.size() > before;
    }

    private void discover() {
        Set<TopicPartition> partitions = new HashSet<>(consumer.assignment());
        consumer.listTopics().forEach((topic, infos) -> {
            if (topics.matcher(topic).matches()) {
                infos.forEach(info -> partitions.add(new TopicPartition(topic, info.partition())));
            }
        });
        if (partitions.size() > consumer.assignment().size()) {
            consumer.assign(partitions);
        }
        nextDiscovery = System.nanoTime() + DISCOVERY_INTERVAL.toNanos();
    }
}
