package io.redolent.converters.transforms;

import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** Turns a record's key into the target table's primary key. Key fields are matched by position. */
final class KeyWriter {
    private final String table;
    private final boolean hashes;
    private final Schema schema;
    private final List<ColumnWriter> columns = new ArrayList<>();

    KeyWriter(ColumnDdl ddl, TargetTable table, TableState state, List<SourceTable.Column> key) {
        this.table = table.name();
        hashes = table.hasHashedKey();
        SchemaBuilder builder = SchemaBuilder.struct().name("io.redolent.Key");
        for (int i = 0; i < key.size(); i++) {
            TargetTable.Column target = state.column(state.key.get(i))
                    .flatMap(placed -> table.column(placed.target))
                    .orElseThrow();
            columns.add(new ColumnWriter(ddl, table, key.get(i), target));
            if (!hashes) {
                builder.field(target.name(), target.type().schema());
            }
        }
        schema = (hashes ? builder.field(TargetTable.HASHED_KEY, Schema.STRING_SCHEMA) : builder).build();
    }

    boolean hashes() {
        return hashes;
    }

    Struct of(Struct source) {
        List<@Nullable Object> values = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            Object value = source.get(source.schema().fields().get(i));
            values.add(hashes ? columns.get(i).exact(value) : columns.get(i).write(value));
        }
        if (hashes) {
            return hashed(values);
        }
        Struct key = new Struct(schema);
        schema.fields().forEach(field -> key.put(field, values.get(field.index())));
        return key;
    }

    Struct hashed(List<? extends @Nullable Object> values) {
        return new Struct(schema).put(TargetTable.HASHED_KEY, Values.hash(values));
    }

    /**
     * With no row, it is a tombstone, on which the sink deletes. It has no headers: the sink fails on those of a key
     * change, which Connect's default header converter gives back without a schema.
     */
    SinkRecord record(SinkRecord original, Struct key, @Nullable Struct row) {
        return original.newRecord(
                table,
                original.kafkaPartition(),
                schema,
                key,
                row == null ? null : row.schema(),
                row,
                original.timestamp(),
                List.of());
    }
}
