package io.redolent.connector.event;

import io.debezium.data.VariableScaleDecimal;
import io.redolent.connector.column.ColumnField;
import io.redolent.converters.SourceParameters;
import io.redolent.decoder.dictionary.Column;
import io.redolent.decoder.dictionary.Table;
import io.redolent.decoder.row.RowImage;
import io.redolent.decoder.row.RowLayout;
import java.math.BigDecimal;
import java.util.Date;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.ConnectException;

/** The struct schemas of a table's rows and keys. */
final class RowSchemas {
    private RowSchemas() {}

    static Schema key(String name, List<ColumnField> fields) {
        return struct(name, fields).build();
    }

    /** The parameters let a sink tell a renamed column from a new one, and fill an added one. */
    static Schema row(String name, Table table, List<Column> columns, List<ColumnField> fields) {
        String ids =
                columns.stream().map(column -> Integer.toString(column.id())).collect(Collectors.joining(","));
        SchemaBuilder row = struct(name, fields)
                .optional()
                .parameter(SourceParameters.COLUMN_IDS, ids)
                .parameter(SourceParameters.TABLE_ID, Integer.toUnsignedString(table.objectId()))
                .parameter(SourceParameters.KEY_KIND, table.key().kind().name());
        RowImage defaults = addedDefaults(table.layout());
        for (ColumnField field : fields) {
            Object fill = defaults.has(field.segmentColumn()) ? field.read(defaults) : null;
            if (fill != null) {
                row.parameter(SourceParameters.COLUMN_FILL_PREFIX + field.name(), text(fill));
            }
        }
        return row.build();
    }

    private static SchemaBuilder struct(String name, List<ColumnField> fields) {
        SchemaBuilder struct = SchemaBuilder.struct().name(name);
        Map<String, ColumnField> byName = new HashMap<>();
        for (ColumnField field : fields) {
            ColumnField other = byName.put(field.name(), field);
            if (other != null) {
                throw new ConnectException("Columns " + other.fullName() + " and " + field.fullName()
                        + " would both be the field " + field.name()
                        + ". Set field.name.adjustment.mode=avro_unicode, or add one to column.exclude.list");
            }
            struct.field(field.name(), field.schema());
        }
        return struct;
    }

    private static RowImage addedDefaults(RowLayout layout) {
        RowImage image = new RowImage();
        for (RowLayout.AddedDefault added : layout.addedDefaults()) {
            byte[] stored = added.value();
            if (stored != null) {
                image.set(added.column(), stored, 0, stored.length);
            }
        }
        return image;
    }

    private static String text(Object value) {
        if (value instanceof Struct number) {
            return text(VariableScaleDecimal.toLogical(number).getWrappedValue());
        }
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        if (value instanceof Date date) {
            return Long.toString(date.toInstant().toEpochMilli());
        }
        return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value.toString();
    }
}
