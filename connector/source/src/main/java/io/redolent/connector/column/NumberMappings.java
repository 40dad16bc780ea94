package io.redolent.connector.column;

import io.debezium.data.SpecialValueDecimal;
import io.debezium.data.VariableScaleDecimal;
import io.debezium.jdbc.JdbcValueConverters.DecimalMode;
import io.redolent.decoder.RedoException;
import io.redolent.decoder.value.ColumnType;
import io.redolent.decoder.value.Numbers;
import io.redolent.decoder.value.ValueText;
import java.math.BigDecimal;
import java.util.Objects;
import org.apache.kafka.connect.data.SchemaBuilder;

/** NUMBER and FLOAT, in the types that Debezium's Oracle connector chooses. */
final class NumberMappings {
    private static final int MAX_PRECISION = 38;
    private static final int DIGITS_IN_DOUBLE = 15;
    private static final String AS_TEXT = "decimal.handling.mode=string";

    private NumberMappings() {}

    static Mapping of(ColumnType type, DecimalMode mode, boolean inKey) {
        Integer scale = type.scale();
        int precision = Objects.requireNonNullElse(type.precision(), MAX_PRECISION);
        boolean staysWhole = scale != null && (scale < 0 || (scale == 0 && mode == DecimalMode.PRECISE));
        if (scale != null && staysWhole && precision - scale < 19) {
            return integer(precision - scale);
        }
        return switch (mode) {
            case STRING -> new Mapping(SchemaBuilder.string(), (b, at, n) -> text(type, b, at, n));
            case DOUBLE ->
                new Mapping(SchemaBuilder.float64(), inKey ? NumberMappings::keyDouble : Numbers::toDouble, AS_TEXT);
            case PRECISE ->
                scale == null
                        ? new Mapping(VariableScaleDecimal.builder(), Numbers::toBigDecimal, AS_TEXT)
                        : decimal(precision, scale);
        };
    }

    private static Mapping integer(int digits) {
        if (digits < 3) {
            return new Mapping(SchemaBuilder.int8(), (b, at, n) -> (byte) within(Byte.MAX_VALUE, b, at, n), AS_TEXT);
        }
        if (digits < 5) {
            return new Mapping(SchemaBuilder.int16(), (b, at, n) -> (short) within(Short.MAX_VALUE, b, at, n), AS_TEXT);
        }
        return digits < 10
                ? new Mapping(SchemaBuilder.int32(), Numbers::toInt, AS_TEXT)
                : new Mapping(SchemaBuilder.int64(), Numbers::toLong, AS_TEXT);
    }

    private static long within(long limit, byte[] bytes, int offset, int length) {
        long value = Numbers.toLong(bytes, offset, length);
        if (value > limit || value < -limit) {
            throw new RedoException("A NUMBER value has more digits than its column declares");
        }
        return value;
    }

    /** Avro allows no negative scale, and none above the precision. */
    private static Mapping decimal(int declaredPrecision, int declaredScale) {
        int scale = Math.max(declaredScale, 0);
        int precision = Math.max(declaredPrecision + scale - declaredScale, scale);
        ValueReader reader = (bytes, offset, length) -> {
            BigDecimal value = Numbers.toBigDecimal(bytes, offset, length, scale);
            if (value.precision() > precision) {
                throw new RedoException("A NUMBER value has more than " + precision + " digits");
            }
            return value;
        };
        return new Mapping(SpecialValueDecimal.builder(DecimalMode.PRECISE, precision, scale), reader, AS_TEXT);
    }

    private static String text(ColumnType type, byte[] bytes, int offset, int length) {
        Integer scale = type.scale();
        return scale == null || scale <= 0 || Numbers.isInfinite(bytes, offset, length)
                ? ValueText.of(type, bytes, offset, length)
                : Numbers.toBigDecimal(bytes, offset, length, scale).toPlainString();
    }

    private static Double keyDouble(byte[] bytes, int offset, int length) {
        if (Numbers.toBigDecimal(bytes, offset, length).stripTrailingZeros().precision() > DIGITS_IN_DOUBLE) {
            throw new RedoException("A key has more digits than a double holds, so two rows could share it");
        }
        return Numbers.toDouble(bytes, offset, length);
    }
}
