package io.redolent.converters.transforms;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoField;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.jspecify.annotations.Nullable;

/**
 * What a target column can hold unchanged.
 *
 * @param size bits, digits, characters or bytes; 0 for no limit
 * @param scale digits after the point, also of seconds
 */
record TargetType(String sql, Storage storage, long size, int scale) {
    enum Storage {
        BOOLEAN,
        INTEGER,
        DECIMAL,
        FLOAT,
        DOUBLE,
        /** MariaDB's, which has no NaN and no infinity. */
        FINITE_DOUBLE,
        DATE,
        TIMESTAMP,
        /** MariaDB's, which has no year before 1. */
        DATETIME,
        INSTANT,
        TEXT,
        BYTES,
        /** Not known to keep any value as it is. */
        OTHER
    }

    private static final Schema ANY_DECIMAL = Decimal.builder(0).optional().build();
    private static final int NANO_DIGITS = 9;

    static TargetType of(String sql, Storage storage) {
        return new TargetType(sql, storage, 0, 0);
    }

    /** Times go as text: the sink would pass them through the worker's zone, which skips an hour each spring. */
    Schema schema() {
        return switch (storage) {
            case BOOLEAN -> Schema.OPTIONAL_BOOLEAN_SCHEMA;
            case INTEGER -> Schema.OPTIONAL_INT64_SCHEMA;
            case DECIMAL -> ANY_DECIMAL;
            case FLOAT, DOUBLE, FINITE_DOUBLE -> Schema.OPTIONAL_FLOAT64_SCHEMA;
            case BYTES -> Schema.OPTIONAL_BYTES_SCHEMA;
            case DATE, TIMESTAMP, DATETIME, INSTANT, TEXT, OTHER -> Schema.OPTIONAL_STRING_SCHEMA;
        };
    }

    /** An exact value in the form of {@link #schema}, or null if the column would not give it back the same. */
    @Nullable
    Object fit(SourceType type, Object value) {
        return switch (storage) {
            case BOOLEAN -> value instanceof Boolean ? value : null;
            case INTEGER -> integer(value instanceof Boolean flag ? BigDecimal.valueOf(flag ? 1 : 0) : value);
            case DECIMAL -> value instanceof BigDecimal number ? decimal(number) : null;
            case FLOAT -> value instanceof Float number ? (Object) number.doubleValue() : null;
            case DOUBLE, FINITE_DOUBLE ->
                value instanceof Float || value instanceof Double ? floating((Number) value) : null;
            case DATE, TIMESTAMP, DATETIME ->
                value instanceof LocalDateTime time && holds(time) ? Values.text(time) : null;
            case INSTANT -> type == SourceType.ZONED_TIMESTAMP ? instant(OffsetDateTime.parse((String) value)) : null;
            case TEXT -> value instanceof byte[] ? null : text(Values.text(value));
            case BYTES -> value instanceof byte[] bytes && (size == 0 || bytes.length <= size) ? bytes : null;
            case OTHER -> null;
        };
    }

    private @Nullable Long integer(Object value) {
        return value instanceof BigDecimal number
                        && hasScale(number, 0)
                        && number.toBigInteger().bitLength() < size
                ? number.longValue()
                : null;
    }

    private @Nullable BigDecimal decimal(BigDecimal number) {
        boolean fits = size == 0
                || (hasScale(number, scale)
                        && (number.signum() == 0 || number.precision() - number.scale() <= size - scale));
        return fits ? number.setScale(Math.max(number.scale(), 0)) : null;
    }

    private @Nullable Double floating(Number number) {
        return storage == Storage.DOUBLE || Double.isFinite(number.doubleValue()) ? number.doubleValue() : null;
    }

    private boolean holds(LocalDateTime time) {
        if (storage == Storage.DATE && time.toLocalTime().toSecondOfDay() != 0) {
            return false;
        }
        return hasScale(BigDecimal.valueOf(time.get(ChronoField.NANO_OF_SECOND), NANO_DIGITS), scale)
                && (storage == Storage.TIMESTAMP || time.getYear() >= 1);
    }

    private @Nullable String instant(OffsetDateTime time) {
        return holds(time.toLocalDateTime()) ? Values.text(time.toLocalDateTime()) + time.getOffset() : null;
    }

    private @Nullable String text(String text) {
        return size == 0 || text.length() <= size || text.codePointCount(0, text.length()) <= size ? text : null;
    }

    private static boolean hasScale(BigDecimal number, int scale) {
        return number.scale() <= scale || number.stripTrailingZeros().scale() <= scale;
    }
}
