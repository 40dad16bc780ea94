package io.redolent.connector.event;

import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.header.Headers;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/**
 * A record that equals only itself. With exactly-once delivery Connect keys a map by record, and a plain record's hash
 * walks its offset, schemas and values, which costs more than making and converting it.
 */
final class DistinctRecord extends SourceRecord {
    /** An identity hash takes a call into the JVM. */
    private final int hash = ThreadLocalRandom.current().nextInt();

    DistinctRecord(
            Map<String, ?> sourcePartition,
            Map<String, ?> offset,
            String topic,
            @Nullable Integer partition,
            @Nullable Struct key,
            @Nullable Struct value,
            @Nullable Headers headers) {
        super(sourcePartition, offset, topic, partition, schemaOf(key), key, schemaOf(value), value, null, headers);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return hash;
    }

    private static @Nullable Schema schemaOf(@Nullable Struct struct) {
        return struct == null ? null : struct.schema();
    }
}
