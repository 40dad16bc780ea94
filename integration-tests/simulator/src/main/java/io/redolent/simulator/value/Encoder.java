package io.redolent.simulator.value;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.HexFormat;
import oracle.sql.BINARY_DOUBLE;
import oracle.sql.BINARY_FLOAT;
import oracle.sql.NUMBER;
import oracle.sql.ZONEIDMAP;
import org.jspecify.annotations.Nullable;

/** Turns values into Oracle's bytes, through Oracle's own driver where it needs no connection for that. */
public final class Encoder {
    private static final String ROWID_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

    private final CharacterSet characterSet;

    public Encoder(CharacterSet characterSet) {
        this.characterSet = characterSet;
    }

    public CharacterSet characterSetOf(Type type) {
        return type.national() ? CharacterSet.AL16UTF16 : characterSet;
    }

    /** Null for NULL, which an empty value also is, except in a LOB. A LOB's bytes are its content. A cell stays as it is. */
    public @Nullable Cell cell(Type type, @Nullable Object given) {
        if (given == null || given instanceof Cell) {
            return (Cell) given;
        }
        Object value = normalised(type, given instanceof String text ? parsed(type, text) : given);
        byte[] bytes = bytes(type, value);
        if (type.code() != 112
                && type.code() != 113
                && type.length() > 0
                && type.isText()
                && bytes.length > type.length()) {
            throw new IllegalArgumentException(bytes.length + " bytes do not fit in " + type);
        }
        return bytes.length == 0 && type.code() != 112 && type.code() != 113 ? null : new Cell(value, bytes, null);
    }

    /** The 18 characters of a ROWID. */
    public static String rowId(int dataObjectId, int dba, int slot) {
        return digits(dataObjectId, 6) + digits(dba >>> 22, 3) + digits(dba & 0x3fffff, 6) + digits(slot, 3);
    }

    private static Object parsed(Type type, String text) {
        return switch (type.kind()) {
            case NUMBER -> new BigDecimal(text);
            case BINARY -> HexFormat.of().parseHex(text);
            case DATE, TIMESTAMP -> LocalDateTime.parse(text);
            case TIMESTAMP_TZ -> ZonedDateTime.parse(text);
            case TIMESTAMP_LOCAL_TZ -> OffsetDateTime.parse(text).toInstant();
            case INTERVAL_MONTHS -> Period.parse(text);
            case INTERVAL_SECONDS -> Duration.parse(text);
            case FLOAT -> Float.valueOf(text);
            case DOUBLE -> Double.valueOf(text);
            case BOOLEAN -> Boolean.valueOf(text);
            case JSON -> Oson.parse(text);
            default -> text;
        };
    }

    private Object normalised(Type type, Object value) {
        if (value instanceof OffsetDateTime time) {
            return time.toZonedDateTime();
        }
        if (type.kind() == Type.Kind.NUMBER && !(value instanceof BigDecimal || value instanceof Long)) {
            return value instanceof Integer small ? (Object) small.longValue() : new BigDecimal(value.toString());
        }
        if (type.kind() == Type.Kind.CHAR && !value.toString().isEmpty()) {
            int spare = type.length() - characterSetOf(type).encode((String) value).length;
            return value + " ".repeat(Math.max(0, type.national() ? spare / 2 : spare));
        }
        return value;
    }

    private byte[] bytes(Type type, Object value) {
        return switch (type.kind()) {
            case NUMBER -> number(value);
            case TEXT, CHAR -> characterSetOf(type).encode((String) value);
            case CLOB ->
                (characterSetOf(type).isMultibyte() ? CharacterSet.AL16UTF16 : characterSet).encode((String) value);
            case BINARY -> (byte[]) value;
            case DATE -> dateTime((LocalDateTime) value, 7);
            case TIMESTAMP -> timestamp((LocalDateTime) value);
            case TIMESTAMP_TZ -> zoned((ZonedDateTime) value);
            case TIMESTAMP_LOCAL_TZ -> timestamp(LocalDateTime.ofInstant((Instant) value, ZoneOffset.UTC));
            case INTERVAL_MONTHS -> months(((Period) value).toTotalMonths());
            case INTERVAL_SECONDS -> seconds((Duration) value);
            case FLOAT -> new BINARY_FLOAT(((Number) value).floatValue()).shareBytes();
            case DOUBLE -> new BINARY_DOUBLE(((Number) value).doubleValue()).shareBytes();
            case BOOLEAN -> new byte[] {(byte) ((Boolean) value ? 1 : 0)};
            case ROWID, UROWID -> address((String) value, type.kind() == Type.Kind.UROWID);
            case JSON -> Oson.encode((JsonNode) value);
            case VECTOR -> vector((float[]) value);
        };
    }

    private static byte[] number(Object value) {
        try {
            return value instanceof Long whole ? NUMBER.toBytes(whole.longValue()) : NUMBER.toBytes((BigDecimal) value);
        } catch (SQLException e) {
            throw new IllegalArgumentException("Not an Oracle NUMBER: " + value, e);
        }
    }

    private static byte[] timestamp(LocalDateTime time) {
        return dateTime(time, time.equals(time.withNano(0)) ? 7 : 11);
    }

    private static byte[] dateTime(LocalDateTime time, int length) {
        // Oracle has no year 0.
        int year = time.getYear() > 0 ? time.getYear() : time.getYear() - 1;
        ByteBuffer bytes = ByteBuffer.allocate(length)
                .put((byte) (year / 100 + 100))
                .put((byte) (year % 100 + 100))
                .put((byte) time.getMonthValue())
                .put((byte) time.getDayOfMonth())
                .put((byte) (time.getHour() + 1))
                .put((byte) (time.getMinute() + 1))
                .put((byte) (time.getSecond() + 1));
        return (length > 7 ? bytes.putInt(time.getNano()) : bytes).array();
    }

    private static byte[] zoned(ZonedDateTime time) {
        byte[] bytes = dateTime(LocalDateTime.ofInstant(time.toInstant(), ZoneOffset.UTC), 13);
        if (time.getZone() instanceof ZoneOffset offset) {
            int minutes = offset.getTotalSeconds() / 60;
            bytes[11] = (byte) (minutes / 60 + 20);
            bytes[12] = (byte) (minutes % 60 + 60);
        } else {
            int region = ZONEIDMAP.getID(time.getZone().getId());
            bytes[11] = (byte) (0x80 | region >> 6);
            bytes[12] = (byte) (region << 2);
        }
        return bytes;
    }

    private static byte[] months(long months) {
        return ByteBuffer.allocate(5)
                .putInt((int) (months / 12) ^ Integer.MIN_VALUE)
                .put((byte) (months % 12 + 60))
                .array();
    }

    private static byte[] seconds(Duration duration) {
        int sign = duration.isNegative() ? -1 : 1;
        Duration size = duration.abs();
        return ByteBuffer.allocate(11)
                .putInt((sign * (int) size.toDays()) ^ Integer.MIN_VALUE)
                .put((byte) (sign * size.toHoursPart() + 60))
                .put((byte) (sign * size.toMinutesPart() + 60))
                .put((byte) (sign * size.toSecondsPart() + 60))
                .putInt((sign * size.toNanosPart()) ^ Integer.MIN_VALUE)
                .array();
    }

    private static byte[] address(String rowId, boolean universal) {
        int object = valueOf(rowId.substring(0, 6));
        int file = valueOf(rowId.substring(6, 9));
        int block = valueOf(rowId.substring(9, 15));
        ByteBuffer bytes = universal
                ? ByteBuffer.allocate(13)
                        .put((byte) 1)
                        .putInt(object)
                        .putShort((short) file)
                        .putInt(block)
                : ByteBuffer.allocate(10).putInt(object).putInt(file << 22 | block);
        return bytes.putShort((short) valueOf(rowId.substring(15))).array();
    }

    private static byte[] vector(float[] elements) {
        ByteBuffer bytes = ByteBuffer.allocate(17 + 4 * elements.length);
        double squares = 0;
        for (float element : elements) {
            squares += (double) element * element;
        }
        bytes.put((byte) 0xdb)
                .put((byte) 0)
                .putShort((short) 0x12)
                .put((byte) 2)
                .putInt(elements.length);
        bytes.put(new BINARY_DOUBLE(Math.sqrt(squares)).shareBytes());
        for (float element : elements) {
            bytes.put(new BINARY_FLOAT(element).shareBytes());
        }
        return bytes.array();
    }

    private static String digits(int value, int count) {
        StringBuilder text = new StringBuilder();
        for (int i = count - 1; i >= 0; i--) {
            text.append(ROWID_DIGITS.charAt((value >>> (6 * i)) & 63));
        }
        return text.toString();
    }

    private static int valueOf(String digits) {
        return digits.chars().reduce(0, (sum, digit) -> sum << 6 | ROWID_DIGITS.indexOf(digit));
    }
}
