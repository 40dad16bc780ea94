package io.redolent.connector;

import io.debezium.data.VariableScaleDecimal;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;

/** Brings Connect values and the text of expected changes to one form, reading each as a consumer would. */
final class Values {
    private Values() {}

    static Map<String, Object> of(Struct struct) {
        Map<String, Object> values = new TreeMap<>();
        for (Field field : struct.schema().fields()) {
            Object value = struct.getWithoutDefault(field.name());
            values.put(field.name(), value == null ? null : ofConnect(field.schema(), value));
        }
        return values;
    }

    static Map<String, Object> expected(Schema struct, Map<String, String> texts) {
        Map<String, Object> values = new HashMap<>();
        texts.forEach((name, text) ->
                values.put(name, text == null ? null : ofText(struct.field(name).schema(), text)));
        return new TreeMap<>(values);
    }

    private static Object ofConnect(Schema schema, Object value) {
        return switch (kind(schema)) {
            case "VariableScaleDecimal" ->
                VariableScaleDecimal.toLogical((Struct) value).getWrappedValue().stripTrailingZeros();
            case "Decimal", "INT8", "INT16", "INT32", "INT64" -> new BigDecimal(value.toString()).stripTrailingZeros();
            case "Timestamp" -> sinceEpoch((Long) value, ChronoUnit.MILLIS);
            case "MicroTimestamp" -> sinceEpoch((Long) value, ChronoUnit.MICROS);
            case "NanoTimestamp" -> sinceEpoch((Long) value, ChronoUnit.NANOS);
            case "IsoTimestamp" -> OffsetDateTime.parse((String) value).toLocalDateTime();
            case "ZonedTimestamp" -> OffsetDateTime.parse((String) value);
            case "Interval" -> {
                String[] halves = ((String) value).split("T", 2);
                Period period = Period.parse(halves[0]);
                yield Arrays.asList(
                        period.toTotalMonths(), Duration.parse("PT" + halves[1]).plusDays(period.get(ChronoUnit.DAYS)));
            }
            case "BYTES" -> HexFormat.of().withUpperCase().formatHex((byte[]) value);
            default -> value;
        };
    }

    private static Object ofText(Schema schema, String text) {
        return switch (kind(schema)) {
            case "VariableScaleDecimal", "Decimal", "INT8", "INT16", "INT32", "INT64" ->
                new BigDecimal(text).stripTrailingZeros();
            case "Timestamp", "MicroTimestamp", "NanoTimestamp", "IsoTimestamp" -> LocalDateTime.parse(text);
            case "ZonedTimestamp" -> ZonedDateTime.parse(text).toOffsetDateTime();
            case "Interval" ->
                text.startsWith("PT")
                        ? Arrays.asList(0L, Duration.parse(text))
                        : Arrays.asList(Long.parseLong(text.substring(1, text.length() - 1)), Duration.ZERO);
            case "FLOAT32" -> Float.valueOf(javaSpelling(text));
            case "FLOAT64" -> Double.valueOf(javaSpelling(text));
            case "BOOLEAN" -> Boolean.valueOf(text);
            default -> text;
        };
    }

    private static String kind(Schema schema) {
        String name = Objects.requireNonNullElse(schema.name(), schema.type().name());
        return name.substring(name.lastIndexOf('.') + 1);
    }

    private static LocalDateTime sinceEpoch(long count, ChronoUnit unit) {
        return LocalDateTime.ofInstant(Instant.EPOCH.plus(count, unit), ZoneOffset.UTC);
    }

    private static String javaSpelling(String text) {
        return text.replace("nan", "NaN").replace("inf", "Infinity");
    }
}
