package io.redolent.converters.transforms;

import io.redolent.converters.SourceParameters;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/**
 * An Oracle table as one record describes it.
 *
 * @param id the same under a new name, and another when the table is created anew
 * @param key empty for a truncate, and for a table that is kept as a log
 */
record SourceTable(String topic, String id, List<Column> columns, List<Column> key, boolean isLog) {
    /** The fill is what older rows got when the column was added. */
    record Column(
            int id, Field field, SourceType type, @Nullable Object fill) {
        String name() {
            return field.name();
        }

        int scale() {
            return Integer.parseInt(field.schema().parameters().get(Decimal.SCALE_FIELD));
        }

        int precision() {
            return Integer.parseInt(field.schema().parameters().getOrDefault("connect.decimal.precision", "38"));
        }
    }

    static SourceTable of(SinkRecord record, boolean logsKeylessTables) {
        Schema row = rowSchema(record);
        Map<String, String> parameters = row.parameters();
        String[] ids = parameters.getOrDefault(SourceParameters.COLUMN_IDS, "").split(",", -1);
        if (ids.length != row.fields().size()) {
            throw new DataException("Another transform has added or removed fields in topic " + record.topic()
                    + ". Leave columns out with the source's column.exclude.list.");
        }
        List<Column> columns = new ArrayList<>();
        for (Field field : row.fields()) {
            SourceType type = SourceType.of(field.name(), field.schema());
            String fill = parameters.get(SourceParameters.COLUMN_FILL_PREFIX + field.name());
            columns.add(new Column(
                    Integer.parseInt(ids[field.index()]), field, type, fill == null ? null : type.parse(fill)));
        }
        Change change = new Change(record);
        boolean isLog = logsKeylessTables && "ALL_COLUMNS".equals(parameters.get(SourceParameters.KEY_KIND));
        String id = change.source().getString("name") + ":" + parameters.get(SourceParameters.TABLE_ID);
        return new SourceTable(
                record.topic(), id, columns, isLog || change.isTruncate() ? List.of() : key(record, columns), isLog);
    }

    int highestId() {
        return columns.stream().mapToInt(Column::id).max().orElse(0);
    }

    List<Integer> keyIds() {
        return key.stream().map(Column::id).toList();
    }

    /** The sink deletes with "=", which matches no NULL, and no float once a column has become text. */
    boolean needsHashedKey() {
        return isLog
                || key.stream()
                        .anyMatch(column -> column.field().schema().isOptional()
                                || column.type().family.equals("float"));
    }

    private static Schema rowSchema(SinkRecord record) {
        Field after =
                record.value() instanceof Struct envelope ? envelope.schema().field("after") : null;
        if (after == null
                || after.schema().parameters() == null
                || !after.schema().parameters().containsKey(SourceParameters.TABLE_ID)) {
            throw new DataException(
                    "Topic " + record.topic() + " does not hold Redolent's change events with their schemas."
                            + " Subscribe to table topics only, keep connect.meta.data (Avro) or schemas.enable (JSON) on,"
                            + " and do not flatten events before this transform.");
        }
        return after.schema();
    }

    private static List<Column> key(SinkRecord record, List<Column> columns) {
        if (!(record.key() instanceof Struct key)) {
            throw new DataException(
                    "A record of topic " + record.topic() + " has no key with a schema. Check key.converter.");
        }
        return key.schema().fields().stream()
                .map(field -> columns.stream()
                        .filter(column -> column.name().equals(field.name()))
                        .findFirst()
                        .orElseThrow(() -> new DataException("Key field " + field.name() + " of topic " + record.topic()
                                + " is not in its rows. Take it out of the source's column.exclude.list.")))
                .toList();
    }
}
