package io.redolent.converters.transforms;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Date;
import java.util.HexFormat;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.data.Timestamp;
import org.apache.kafka.connect.errors.DataException;

/**
 * The types of the connector's fields. Their values become one of few exact forms: Boolean, BigDecimal, Float, Double,
 * LocalDateTime, String and byte[].
 */
enum SourceType {
    BOOLEAN("boolean"),
    INTEGER("number"),
    DECIMAL("number"),
    ANY_NUMBER("number"),
    FLOAT("float"),
    DOUBLE("float"),
    MILLISECONDS("timestamp"),
    MICROSECONDS("timestamp"),
    NANOSECONDS("timestamp"),
    ISO_TIMESTAMP("timestamp"),
    ZONED_TIMESTAMP("zoned timestamp"),
    JSON("text"),
    TEXT("text"),
    BYTES("binary");

    /** Within a family, a change of type leaves the values of old rows as they were. */
    final String family;

    SourceType(String family) {
        this.family = family;
    }

    static SourceType of(String field, Schema schema) {
        return switch (String.valueOf(schema.name())) {
            case Decimal.LOGICAL_NAME -> DECIMAL;
            case "io.debezium.data.VariableScaleDecimal" -> ANY_NUMBER;
            case Timestamp.LOGICAL_NAME, "io.debezium.time.Timestamp" -> MILLISECONDS;
            case "io.debezium.time.MicroTimestamp" -> MICROSECONDS;
            case "io.debezium.time.NanoTimestamp" -> NANOSECONDS;
            case "io.debezium.time.IsoTimestamp" -> ISO_TIMESTAMP;
            case "io.debezium.time.ZonedTimestamp" -> ZONED_TIMESTAMP;
            case "io.debezium.data.Json" -> JSON;
            default ->
                switch (schema.type()) {
                    case BOOLEAN -> BOOLEAN;
                    case INT8, INT16, INT32, INT64 -> INTEGER;
                    case FLOAT32 -> FLOAT;
                    case FLOAT64 -> DOUBLE;
                    case STRING -> TEXT;
                    case BYTES -> BYTES;
                    case ARRAY, MAP, STRUCT ->
                        throw new DataException("Field " + field + " has a type that no Oracle column has");
                };
        };
    }

    Object exact(Object value) {
        return switch (this) {
            case INTEGER -> BigDecimal.valueOf(((Number) value).longValue());
            case ANY_NUMBER ->
                new BigDecimal(new BigInteger(((Struct) value).getBytes("value")), ((Struct) value).getInt32("scale"));
            case MILLISECONDS ->
                sinceEpoch(
                        value instanceof Date date ? date.toInstant().toEpochMilli() : (Long) value, ChronoUnit.MILLIS);
            case MICROSECONDS -> sinceEpoch((Long) value, ChronoUnit.MICROS);
            case NANOSECONDS -> sinceEpoch((Long) value, ChronoUnit.NANOS);
            case ISO_TIMESTAMP -> OffsetDateTime.parse((String) value).toLocalDateTime();
            case BYTES -> value instanceof ByteBuffer buffer ? Utils.toArray(buffer) : value;
            case BOOLEAN, DECIMAL, FLOAT, DOUBLE, ZONED_TIMESTAMP, JSON, TEXT -> value;
        };
    }

    /** From the text in which a schema parameter holds a value. */
    Object parse(String text) {
        return switch (this) {
            case BOOLEAN -> Boolean.valueOf(text);
            case INTEGER, DECIMAL, ANY_NUMBER -> new BigDecimal(text);
            case FLOAT -> Float.valueOf(text);
            case DOUBLE -> Double.valueOf(text);
            case MILLISECONDS, MICROSECONDS, NANOSECONDS -> exact(Long.valueOf(text));
            case BYTES -> HexFormat.of().parseHex(text);
            case ISO_TIMESTAMP, ZONED_TIMESTAMP, JSON, TEXT -> exact(text);
        };
    }

    private static LocalDateTime sinceEpoch(long count, ChronoUnit unit) {
        return LocalDateTime.ofInstant(Instant.EPOCH.plus(count, unit), ZoneOffset.UTC);
    }
}
