package io.redolent.connector.event;

import io.debezium.schema.SchemaFactory;
import io.redolent.connector.column.DebeziumModel;
import io.redolent.connector.config.ConnectorSettings;
import io.redolent.connector.offset.Phase;
import io.redolent.converters.Structs;
import io.redolent.decoder.dictionary.Table;
import io.redolent.decoder.stream.Commit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Debezium's transaction metadata: BEGIN, END with counts, and each change's place between them. */
final class TransactionEvents {
    private final boolean enabled;
    private final RecordSender sender;
    private final String database;
    private final String topic;
    private final Schema keySchema;
    private final Schema valueSchema;
    private final Map<Table, long[]> countOfTable = new LinkedHashMap<>();
    private String id = "";
    private long commitMillis;
    private long total;

    TransactionEvents(ConnectorSettings settings, String database, RecordSender sender) {
        this.enabled = settings.shouldProvideTransactionMetadata();
        this.sender = sender;
        this.database = database;
        this.topic = settings.topics().transactionTopic();
        this.keySchema = SchemaFactory.get().transactionKeySchema(settings.schemaNameAdjuster());
        this.valueSchema = SchemaFactory.get().transactionValueSchema(settings.schemaNameAdjuster());
    }

    void begin(Commit commit, String transactionId) {
        if (enabled) {
            id = transactionId;
            commitMillis = commit.time().toEpochMilli();
            total = 0;
            countOfTable.clear();
        }
    }

    /** Counts a change, whether or not it was sent before a restart, and gives its {@code transaction} block. */
    @Nullable
    Struct count(Table table) throws InterruptedException {
        if (!enabled) {
            return null;
        }
        if (total == 0) {
            send(Phase.BEGIN, status("BEGIN"));
        }
        Struct block = new Struct(Envelopes.TRANSACTION_BLOCK);
        Object[] values = Structs.slots(block);
        values[0] = id;
        values[1] = ++total;
        values[2] = ++countOfTable.computeIfAbsent(table, unused -> new long[1])[0];
        return block;
    }

    void end() throws InterruptedException {
        if (total == 0) {
            return;
        }
        Schema countSchema = valueSchema.field("data_collections").schema().valueSchema();
        List<Struct> counts = new ArrayList<>();
        countOfTable.forEach((table, count) -> counts.add(new Struct(countSchema)
                .put("data_collection", DebeziumModel.idOf(database, table).toString())
                .put("event_count", count[0])));
        send(Phase.END, status("END").put("event_count", total).put("data_collections", counts));
    }

    private Struct status(String status) {
        return new Struct(valueSchema).put("status", status).put("id", id).put("ts_ms", commitMillis);
    }

    private void send(Phase phase, Struct value) throws InterruptedException {
        sender.sendOnce(phase, 0, topic, new Struct(keySchema).put("id", id), value);
    }
}
