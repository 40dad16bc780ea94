package io.redolent.cli.format;

import io.redolent.decoder.RedoException;
import io.redolent.decoder.dictionary.Column;
import io.redolent.decoder.value.ColumnType;
import io.redolent.decoder.value.DateTimes;
import io.redolent.decoder.value.Numbers;
import io.redolent.decoder.value.Scalars;
import io.redolent.decoder.value.Utf8Buffer;
import io.redolent.decoder.value.ValueText;
import java.io.IOException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.io.Encoder;

/** A column's Avro type: a native or logical one where that holds every value exactly, and otherwise its text. */
record AvroColumn(Column column, Schema schema, ValueEncoder encoder) {
    interface ValueEncoder {
        void encode(byte[] bytes, int offset, int length, Encoder out) throws IOException;
    }

    private static final int DIGITS_IN_LONG = 18;
    private static final int DIGITS_IN_MICROS = 6;

    static AvroColumn of(Column column, Utf8Buffer scratch) {
        Integer precision = column.type().precision();
        Integer scale = column.type().scale();
        return switch (column.type().dataType()) {
            case NUMBER ->
                precision != null && scale != null && scale >= 0 && scale <= precision
                        ? number(column, precision, scale)
                        : text(column, scratch);
            case DATE -> localTime(column);
            case TIMESTAMP -> scale != null && scale <= DIGITS_IN_MICROS ? localTime(column) : text(column, scratch);
            case BINARY_FLOAT ->
                plain(column, Schema.Type.FLOAT, (b, at, n, out) -> out.writeFloat(Scalars.toFloat(b, at, n)));
            case BINARY_DOUBLE ->
                plain(column, Schema.Type.DOUBLE, (b, at, n, out) -> out.writeDouble(Scalars.toDouble(b, at, n)));
            case BOOLEAN ->
                plain(column, Schema.Type.BOOLEAN, (b, at, n, out) -> out.writeBoolean(Scalars.toBoolean(b, at, n)));
            case RAW, LONG_RAW, BLOB -> plain(column, Schema.Type.BYTES, (b, at, n, out) -> out.writeBytes(b, at, n));
            default -> text(column, scratch);
        };
    }

    private static AvroColumn plain(Column column, Schema.Type type, ValueEncoder encoder) {
        return new AvroColumn(column, Schema.create(type), encoder);
    }

    private static AvroColumn number(Column column, int precision, int scale) {
        if (scale == 0 && precision <= DIGITS_IN_LONG) {
            return plain(column, Schema.Type.LONG, (b, at, n, out) -> out.writeLong(Numbers.toLong(b, at, n)));
        }
        return new AvroColumn(
                column,
                LogicalTypes.decimal(precision, scale).addToSchema(Schema.create(Schema.Type.BYTES)),
                (b, at, n, out) -> out.writeBytes(
                        Numbers.toBigDecimal(b, at, n, scale).unscaledValue().toByteArray()));
    }

    private static AvroColumn localTime(Column column) {
        Schema schema = LogicalTypes.localTimestampMicros().addToSchema(Schema.create(Schema.Type.LONG));
        return new AvroColumn(
                column, schema, (b, at, n, out) -> out.writeLong(micros(DateTimes.toLocalDateTime(b, at, n))));
    }

    private static long micros(LocalDateTime time) {
        if (time.get(ChronoField.NANO_OF_SECOND) % 1000 != 0) {
            throw new RedoException("A timestamp has more digits than its column declares");
        }
        return time.toEpochSecond(ZoneOffset.UTC) * 1_000_000 + time.get(ChronoField.NANO_OF_SECOND) / 1000;
    }

    private static AvroColumn text(Column column, Utf8Buffer scratch) {
        ColumnType type = column.type();
        return plain(column, Schema.Type.STRING, (b, at, n, out) -> {
            scratch.truncate(0);
            ValueText.append(type, b, at, n, scratch);
            out.writeBytes(scratch.array(), 0, scratch.size());
        });
    }
}
