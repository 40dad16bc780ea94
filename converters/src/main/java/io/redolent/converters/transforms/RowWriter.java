package io.redolent.converters.transforms;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** Turns change events into flat rows and tombstones, named and typed as the target table is. */
final class RowWriter implements Route {
    private static final int PARTIAL_SHAPES_KEPT = 64;

    private final boolean isLog;
    private final long validBefore;
    private final KeyWriter keys;
    private final List<ColumnWriter> columns = new ArrayList<>();
    private final LoadingCache<List<String>, Shape> shapes =
            Caffeine.newBuilder().maximumSize(PARTIAL_SHAPES_KEPT).build(this::shapeWithout);

    /** The sink writes only the fields that a schema has, so a partial row gets a schema without the others. */
    private record Shape(Schema schema, List<ColumnWriter> columns) {}

    RowWriter(ColumnDdl ddl, SourceTable source, TargetTable table, TableState state, long validBefore) {
        this.validBefore = validBefore;
        isLog = source.isLog();
        for (SourceTable.Column column : source.columns()) {
            // An older record may have a column that has since been dropped.
            state.column(column.id())
                    .flatMap(placed -> table.column(placed.target))
                    .ifPresent(target -> columns.add(new ColumnWriter(ddl, table, column, target)));
        }
        keys = new KeyWriter(ddl, table, state, source.key());
    }

    @Override
    public boolean serves(Change change) {
        return change.scn() < validBefore && !change.isTruncate() && (keys.hashes() || !change.hasNullInKey());
    }

    @Override
    public SinkRecord apply(Change change) {
        SinkRecord record = change.record();
        if (isLog) {
            Struct row = change.isTruncate() ? new Struct(shapes.get(List.of()).schema()) : row(change, List.of());
            row.put(TargetTable.OPERATION, change.op())
                    .put(TargetTable.SCN, change.scn())
                    .put(TargetTable.OFFSET, record.originalKafkaOffset())
                    .put(TargetTable.MISSING, change.missing().isEmpty() ? null : String.join(",", change.missing()));
            return keys.record(record, keys.hashed(change.identity()), row);
        }
        return keys.record(
                record, keys.of((Struct) record.key()), change.isDelete() ? null : row(change, change.missing()));
    }

    /** A log has the delete, and needs no tombstone. */
    @Nullable
    SinkRecord delete(SinkRecord tombstone) {
        return isLog ? null : keys.record(tombstone, keys.of((Struct) tombstone.key()), null);
    }

    private Struct row(Change change, List<String> missing) {
        Shape shape = shapes.get(missing);
        Struct from = change.row();
        Struct row = new Struct(shape.schema());
        for (int i = 0; i < shape.columns().size(); i++) {
            ColumnWriter column = shape.columns().get(i);
            row.put(
                    shape.schema().fields().get(i),
                    column.write(from.get(column.source().field())));
        }
        return row;
    }

    private Shape shapeWithout(List<String> missing) {
        SchemaBuilder schema = SchemaBuilder.struct().name("io.redolent.Row");
        List<ColumnWriter> present = new ArrayList<>();
        for (ColumnWriter column : columns) {
            if (missing.contains(column.source().name())) {
                column.requireNullable();
            } else {
                present.add(column);
                schema.field(column.target().name(), column.target().type().schema());
            }
        }
        if (isLog) {
            schema.field(TargetTable.OPERATION, Schema.STRING_SCHEMA)
                    .field(TargetTable.SCN, Schema.INT64_SCHEMA)
                    .field(TargetTable.OFFSET, Schema.INT64_SCHEMA)
                    .field(TargetTable.MISSING, Schema.OPTIONAL_STRING_SCHEMA);
        }
        return new Shape(schema.build(), present);
    }
}
