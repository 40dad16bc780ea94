package io.redolent.connector.event;

import io.debezium.schema.SchemaFactory;
import io.redolent.connector.config.ConnectorSettings;
import io.redolent.connector.offset.OffsetTracker;
import io.redolent.connector.offset.SourceOffset;
import java.time.Duration;
import java.time.Instant;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;

/** Debezium's heartbeat records. They carry the offset past redo that gave no record. */
public final class Heartbeats {
    private final RecordSender sender;
    private final Duration interval;
    private final String topic;
    private final Struct key;
    private final Schema valueSchema;
    private long dueAtNanos = System.nanoTime();

    public Heartbeats(ConnectorSettings settings, OffsetTracker offsets, RecordQueue queue) {
        sender = new RecordSender(offsets, queue);
        interval = settings.getHeartbeatInterval();
        topic = settings.topics().heartbeatTopic();
        key = new Struct(SchemaFactory.get().heartbeatKeySchema(settings.schemaNameAdjuster()))
                .put("serverName", settings.getLogicalName());
        valueSchema = SchemaFactory.get().heartbeatValueSchema(settings.schemaNameAdjuster());
    }

    /** Call only between commits. */
    public void sendIfDue(long nowNanos) throws InterruptedException {
        if (nowNanos - dueAtNanos >= 0 && !interval.isZero() && sender.offsets().current() != null) {
            dueAtNanos = nowNanos + interval.toNanos();
            send();
        }
    }

    /** Whatever the interval, for an offset that must be stored. */
    public void send() throws InterruptedException {
        SourceOffset offset = sender.offsets().current();
        if (offset == null) {
            return;
        }
        Struct value = new Struct(valueSchema).put("ts_ms", Instant.now().toEpochMilli());
        sender.queue().add(sender.record(offset, topic, 0, key, value, null), 0);
    }
}
