package io.redolent.endtoend;

import io.redolent.converters.SourceParameters;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.sink.SinkRecord;

/** Scripts the change events of one table, whose first column is its key. Each has the next SCN. */
final class Events {
    private static final Schema SOURCE = SchemaBuilder.struct()
            .field("name", Schema.STRING_SCHEMA)
            .field("commit_scn", Schema.STRING_SCHEMA)
            .field("txId", Schema.STRING_SCHEMA)
            .field("ssn", Schema.INT64_SCHEMA)
            .build();

    final List<SinkRecord> records = new ArrayList<>();
    final Map<String, String> parameters = new HashMap<>(Map.of(SourceParameters.KEY_KIND, "PRIMARY"));
    String topic;
    int partition;
    int keyColumns = 1;

    private final Map<Integer, Map.Entry<String, Schema>> columns = new LinkedHashMap<>();
    private long scn = 100;

    Events(String topic, Schema key) {
        this.topic = topic;
        parameters.put(SourceParameters.TABLE_ID, topic);
        column(1, "ID", key);
    }

    /** Adds, renames or modifies. */
    Events column(int id, String name, Schema type) {
        columns.put(id, Map.entry(name, type));
        return this;
    }

    Events drop(int id) {
        columns.remove(id);
        return this;
    }

    Events insert(Object... values) {
        return change("c", values);
    }

    /** An update that does not tell this column. */
    Events updateWithout(String missing, Object... values) {
        change("u", values);
        last().headers()
                .add(
                        SourceParameters.MISSING_COLUMNS_HEADER,
                        List.of(missing),
                        SchemaBuilder.array(Schema.STRING_SCHEMA).build());
        return this;
    }

    Events delete(Object... values) {
        change("d", values);
        records.add(new SinkRecord(topic, partition, last().keySchema(), last().key(), null, null, records.size()));
        return this;
    }

    Events truncate() {
        return change("t");
    }

    SinkRecord last() {
        return records.get(records.size() - 1);
    }

    private Events change(String op, Object... values) {
        SchemaBuilder builder = SchemaBuilder.struct()
                .optional()
                .parameters(parameters)
                .parameter(
                        SourceParameters.COLUMN_IDS,
                        columns.keySet().stream().map(String::valueOf).collect(Collectors.joining(",")));
        SchemaBuilder keyBuilder = SchemaBuilder.struct();
        columns.values().forEach(column -> builder.field(column.getKey(), column.getValue()));
        builder.fields().subList(0, keyColumns).forEach(field -> keyBuilder.field(field.name(), field.schema()));
        Schema row = builder.build();
        Schema envelope = SchemaBuilder.struct()
                .name(topic + ".Envelope")
                .field("before", row)
                .field("after", row)
                .field("source", SOURCE)
                .field("op", Schema.STRING_SCHEMA)
                .build();
        scn++;
        Struct value = new Struct(envelope)
                .put("op", op)
                .put(
                        "source",
                        new Struct(SOURCE)
                                .put("name", "oracle")
                                .put("commit_scn", "" + scn)
                                .put("txId", "1.2." + scn)
                                .put("ssn", 0L));
        Struct key = null;
        if (!op.equals("t")) {
            value.put(op.equals("d") ? "before" : "after", filled(row, values));
            key = filled(keyBuilder.build(), Arrays.copyOf(values, keyColumns));
        }
        records.add(new SinkRecord(
                topic, partition, key == null ? null : key.schema(), key, envelope, value, records.size()));
        return this;
    }

    private static Struct filled(Schema schema, Object[] values) {
        Struct struct = new Struct(schema);
        schema.fields().forEach(field -> struct.put(field, values[field.index()]));
        return struct;
    }
}
