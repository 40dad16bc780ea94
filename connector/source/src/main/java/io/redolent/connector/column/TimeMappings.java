package io.redolent.connector.column;

import io.debezium.jdbc.TemporalPrecisionMode;
import io.debezium.time.Interval;
import io.debezium.time.IsoTimestamp;
import io.debezium.time.MicroDuration;
import io.debezium.time.MicroTimestamp;
import io.debezium.time.NanoTimestamp;
import io.debezium.time.Timestamp;
import io.debezium.time.ZonedTimestamp;
import io.redolent.decoder.RedoException;
import io.redolent.decoder.value.ColumnType;
import io.redolent.decoder.value.DataType;
import io.redolent.decoder.value.DateTimes;
import io.redolent.decoder.value.Intervals;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Date;
import java.util.Locale;
import java.util.Objects;
import org.apache.kafka.connect.data.SchemaBuilder;

/** Dates, timestamps and intervals in Debezium's logical types. No value is rounded or wrapped. */
final class TimeMappings {
    private static final int MILLIS = 1000;
    private static final int MICROS = 1_000_000;
    private static final int NANOS = 1_000_000_000;
    private static final int DEFAULT_FRACTION_DIGITS = 6;
    private static final String AS_TEXT = "time.precision.mode=isostring";

    private TimeMappings() {}

    static Mapping zoneless(ColumnType type, TemporalPrecisionMode mode) {
        return switch (mode) {
            case ISOSTRING ->
                new Mapping(
                        IsoTimestamp.builder(),
                        (b, at, n) -> IsoTimestamp.FORMATTER.format(
                                DateTimes.toLocalDateTime(b, at, n).atOffset(ZoneOffset.UTC)));
            case CONNECT ->
                new Mapping(
                        org.apache.kafka.connect.data.Timestamp.builder(),
                        (b, at, n) -> Date.from(Instant.ofEpochMilli(sinceEpoch(MILLIS, b, at, n))),
                        AS_TEXT);
            case MICROSECONDS -> counted(MicroTimestamp.builder(), MICROS);
            case NANOSECONDS -> counted(NanoTimestamp.builder(), NANOS);
            default -> adaptive(fractionDigits(type));
        };
    }

    static Mapping zoned(ColumnType type) {
        DateTimeFormatter format = new DateTimeFormatterBuilder()
                .append(DateTimeFormatter.ISO_LOCAL_DATE)
                .appendPattern("'T'HH:mm:ss")
                .appendFraction(ChronoField.NANO_OF_SECOND, fractionDigits(type), 9, true)
                .appendOffsetId()
                .toFormatter(Locale.ROOT);
        ValueReader reader = type.dataType() == DataType.TIMESTAMP_WITH_TIME_ZONE
                ? (b, at, n) -> format.format(DateTimes.toZonedDateTime(b, at, n))
                : (b, at, n) -> format.format(DateTimes.localToUtc(type, b, at, n));
        return new Mapping(ZonedTimestamp.builder(), reader);
    }

    static Mapping months(boolean asText) {
        if (!asText) {
            throw new RedoException("Months are no fixed number of microseconds. Set interval.handling.mode=string");
        }
        return new Mapping(Interval.builder(), (bytes, offset, length) -> {
            long months = Intervals.toMonths(bytes, offset, length);
            return Interval.toIsoString((int) (months / 12), (int) (months % 12), 0, 0, 0, BigDecimal.ZERO);
        });
    }

    static Mapping seconds(boolean asText) {
        if (asText) {
            return new Mapping(Interval.builder(), (b, at, n) -> intervalText(Intervals.toDuration(b, at, n)));
        }
        ValueReader reader = (bytes, offset, length) -> {
            Duration duration = Intervals.toDuration(bytes, offset, length);
            return count(MICROS, duration.toSeconds(), duration.toNanosPart());
        };
        return new Mapping(MicroDuration.builder(), reader, "interval.handling.mode=string");
    }

    private static Mapping adaptive(int fractionDigits) {
        if (fractionDigits <= 3) {
            return counted(Timestamp.builder(), MILLIS);
        }
        return fractionDigits <= 6
                ? counted(MicroTimestamp.builder(), MICROS)
                : counted(NanoTimestamp.builder(), NANOS);
    }

    private static Mapping counted(SchemaBuilder schema, int unitsPerSecond) {
        return new Mapping(schema, (b, at, n) -> sinceEpoch(unitsPerSecond, b, at, n), AS_TEXT);
    }

    private static long sinceEpoch(int unitsPerSecond, byte[] bytes, int offset, int length) {
        LocalDateTime time = DateTimes.toLocalDateTime(bytes, offset, length);
        return count(unitsPerSecond, time.toEpochSecond(ZoneOffset.UTC), time.get(ChronoField.NANO_OF_SECOND));
    }

    private static long count(int unitsPerSecond, long seconds, int nanos) {
        int nanosPerUnit = NANOS / unitsPerSecond;
        if (nanos % nanosPerUnit != 0) {
            throw new RedoException("A value has a finer fraction of a second than its Connect type holds");
        }
        try {
            return Math.addExact(Math.multiplyExact(seconds, unitsPerSecond), nanos / nanosPerUnit);
        } catch (ArithmeticException e) {
            throw new RedoException("A value is outside the range of its Connect type, a 64-bit count", e);
        }
    }

    private static String intervalText(Duration duration) {
        int sign = duration.isNegative() ? -1 : 1;
        Duration size = duration.abs();
        long nanos = (long) size.toSecondsPart() * NANOS + size.toNanosPart();
        return Interval.toIsoString(
                0,
                0,
                sign * (int) size.toDays(),
                sign * size.toHoursPart(),
                sign * size.toMinutesPart(),
                BigDecimal.valueOf(sign * nanos, 9));
    }

    private static int fractionDigits(ColumnType type) {
        return type.dataType() == DataType.DATE ? 0 : Objects.requireNonNullElse(type.scale(), DEFAULT_FRACTION_DIGITS);
    }
}
