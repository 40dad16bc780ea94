package io.redolent.benchmarks.connector;

import com.fasterxml.jackson.databind.JsonNode;
import io.redolent.cluster.Cluster;
import io.redolent.cluster.ConfluentReader;
import io.redolent.cluster.ConnectClient;
import io.redolent.cluster.ConnectorConfig;
import io.redolent.cluster.TopicReader;
import io.redolent.cluster.Wait;
import io.redolent.cluster.Worker;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * One run of a source into a topic of its own.
 *
 * @param recordsPerSecond from the first record's arrival to the last one's, by the broker's clock
 * @param firstRows the operations and row images that the topic starts with
 */
record Turn(double recordsPerSecond, double cpuMicrosPerRecord, List<String> firstRows) {
    /** Nothing is consumed until all is sent, so that the consumer takes no processor from the worker. */
    static Turn take(Cluster cluster, Worker worker, ConnectorConfig config, long[] expectedKeys, int rowsToKeep) {
        String name = config.name();
        String topic = Rig.ordersTopic(name);
        ConnectClient connect = worker.rest();
        cluster.broker().createTopic(topic, 1, Map.of("message.timestamp.type", "LogAppendTime"));
        double cpuBefore = Rig.cpuSeconds(worker);
        connect.create(config);
        awaitSize(cluster, topic, expectedKeys.length, () -> connect.requireHealthy(name));
        double cpuSeconds = Rig.cpuSeconds(worker) - cpuBefore;

        ConfluentReader avro = cluster.confluentReader();
        LongStream.Builder keys = LongStream.builder();
        LongSummaryStatistics arrivals = new LongSummaryStatistics();
        List<String> firstRows = new ArrayList<>();
        try (TopicReader reader = cluster.read(Pattern.quote(topic))) {
            while (arrivals.getCount() < expectedKeys.length) {
                int wanted = (int) Math.min(10_000, expectedKeys.length - arrivals.getCount());
                for (ConsumerRecord<byte[], byte[]> record : reader.take(wanted, () -> {})) {
                    keys.add(OrderKeys.of(record));
                    arrivals.accept(record.timestamp());
                    if (firstRows.size() < rowsToKeep) {
                        JsonNode value = avro.readTree(record.value());
                        firstRows.add(value.path("op") + " " + value.path("before") + " " + value.path("after"));
                    }
                }
            }
            connect.stop(name);
            reader.drain().forEach(surplus -> keys.add(OrderKeys.of(surplus)));
        }
        OrderKeys.requireSame(expectedKeys, keys.build().toArray());
        connect.delete(name);
        cluster.broker().ask(admin -> admin.deleteTopics(List.of(topic)).all());
        double seconds = (arrivals.getMax() - arrivals.getMin()) / 1e3;
        return new Turn(expectedKeys.length / seconds, cpuSeconds * 1e6 / expectedKeys.length, firstRows);
    }

    /** Transaction markers count too, so a last batch may still be on its way. */
    private static void awaitSize(Cluster cluster, String topic, long size, Runnable check) {
        TopicPartition partition = new TopicPartition(topic, 0);
        try (Admin admin = Admin.create(
                Map.<String, Object>of("bootstrap.servers", cluster.broker().bootstrapServers()))) {
            long[] reached = {0};
            Wait.until(topic + " has " + size + " records", () -> {
                long before = reached[0];
                reached[0] = admin.listOffsets(Map.of(partition, OffsetSpec.latest()))
                        .partitionResult(partition)
                        .get()
                        .offset();
                if (reached[0] == before) {
                    check.run();
                }
                return reached[0] >= size;
            });
        }
    }
}
