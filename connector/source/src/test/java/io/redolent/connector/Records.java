package io.redolent.connector;

import io.redolent.converters.SourceParameters;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.source.SourceRecord;

/** Ways to look at a record. */
final class Records {
    private Records() {}

    /** Of the tables' topics, without tombstones. */
    static List<SourceRecord> changes(List<SourceRecord> records) {
        return records.stream()
                .filter(record -> record.value() != null && record.valueSchema().field("op") != null)
                .toList();
    }

    static Struct value(SourceRecord record) {
        return (Struct) record.value();
    }

    static Struct source(SourceRecord record) {
        return value(record).getStruct("source");
    }

    static String op(SourceRecord record) {
        return record.value() == null ? "tombstone" : value(record).getString("op");
    }

    static Schema rowSchema(SourceRecord record) {
        return record.valueSchema().field("after").schema();
    }

    static Map<String, Object> after(SourceRecord record) {
        return image(record, "after", SourceParameters.MISSING_COLUMNS_HEADER);
    }

    static Map<String, Object> before(SourceRecord record) {
        return image(record, "before", "__redolent.missing.before.columns");
    }

    /** Such as {@code d 1}, {@code tombstone 1} or {@code c 2}. */
    static List<String> opsAndKeys(List<SourceRecord> records) {
        return records.stream()
                .map(record -> op(record) + " "
                        + Values.of((Struct) record.key()).values().stream()
                                .map(part -> part instanceof BigDecimal number ? number.toPlainString() : "" + part)
                                .collect(Collectors.joining(",")))
                .toList();
    }

    /** All that a consumer sees, but for the time of processing. */
    static List<Object> content(SourceRecord record) {
        List<Object> content = new ArrayList<>();
        content.add(record.topic());
        content.add(record.key());
        record.headers().forEach(content::add);
        if (record.value() != null) {
            record.valueSchema().fields().stream()
                    .filter(field -> !field.name().startsWith("ts_"))
                    .forEach(field -> content.add(value(record).get(field)));
        }
        return content;
    }

    /** Without the columns that the header names. */
    private static Map<String, Object> image(SourceRecord record, String field, String headerName) {
        Struct row = value(record).getStruct(field);
        if (row == null) {
            return null;
        }
        Map<String, Object> values = Values.of(row);
        Header missing = record.headers().lastWithName(headerName);
        if (missing != null) {
            ((List<?>) missing.value()).forEach(values.keySet()::remove);
        }
        return values;
    }
}
