package io.redolent.converters.avro;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.function.UnaryOperator;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.connect.data.Date;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Time;
import org.apache.kafka.connect.data.Timestamp;
import org.apache.kafka.connect.errors.DataException;

/** Between Connect's four logical types and the plain values under them. */
final class LogicalValues {
    private LogicalValues() {}

    static boolean isLogical(Schema schema) {
        return schema.name() != null && AvroNames.LOGICAL_TYPES.containsKey(schema.name());
    }

    static UnaryOperator<Object> toPlain(Schema schema) {
        return switch (String.valueOf(schema.name())) {
            case Decimal.LOGICAL_NAME -> {
                int scale = scale(schema);
                yield value -> unscaled((BigDecimal) value, scale);
            }
            case Date.LOGICAL_NAME -> value -> Date.fromLogical(schema, (java.util.Date) value);
            case Time.LOGICAL_NAME -> value -> Time.fromLogical(schema, (java.util.Date) value);
            case Timestamp.LOGICAL_NAME -> value -> Timestamp.fromLogical(schema, (java.util.Date) value);
            default -> UnaryOperator.identity();
        };
    }

    static UnaryOperator<Object> fromPlain(Schema schema) {
        return switch (String.valueOf(schema.name())) {
            case Decimal.LOGICAL_NAME -> {
                int scale = scale(schema);
                yield value -> new BigDecimal(new BigInteger(((ByteBuffer) value).array()), scale);
            }
            case Date.LOGICAL_NAME -> value -> Date.toLogical(schema, (Integer) value);
            case Time.LOGICAL_NAME -> value -> Time.toLogical(schema, (Integer) value);
            case Timestamp.LOGICAL_NAME -> value -> Timestamp.toLogical(schema, (Long) value);
            default -> UnaryOperator.identity();
        };
    }

    static byte[] bytes(Object value) {
        return value instanceof ByteBuffer buffer ? Utils.toArray(buffer) : (byte[]) value;
    }

    static int scale(Schema decimal) {
        return Integer.parseInt(decimal.parameters().get(Decimal.SCALE_FIELD));
    }

    private static byte[] unscaled(BigDecimal value, int scale) {
        if (value.scale() != scale) {
            throw new DataException("a decimal has scale " + value.scale() + " where its schema says " + scale);
        }
        return value.unscaledValue().toByteArray();
    }
}
