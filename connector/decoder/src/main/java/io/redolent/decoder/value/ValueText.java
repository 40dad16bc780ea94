package io.redolent.decoder.value;

/**
 * The exact text form of every type.
 *
 * <pre>
 * NUMBER, FLOAT               -0.5, Infinity
 * BINARY_FLOAT, BINARY_DOUBLE 1.0E16, NaN
 * DATE                        2025-01-31T23:59:50; 1 BC is year 0000 and 4712 BC is -4711
 * TIMESTAMP                   2025-01-31T23:59:50.120000000
 *   WITH TIME ZONE            the same, then -03:30 or +01:00[Europe/Warsaw]
 *   WITH LOCAL TIME ZONE      the same in UTC, then +00:00
 * INTERVAL                    P-14M, PT90061.5S
 * RAW, LONG RAW, BLOB         upper-case hex
 * </pre>
 */
public final class ValueText {
    private ValueText() {}

    /** Appends a value that is not NULL. After an error the buffer may hold a part of it. */
    public static void append(ColumnType type, byte[] bytes, int offset, int length, Utf8Buffer out) {
        CharacterSet characterSet = type.characterSet();
        if (characterSet != null) {
            characterSet.appendText(bytes, offset, length, out);
        } else if (!type.isSupported()) {
            throw type.refusal();
        } else if (type.dataType() == DataType.TIMESTAMP_WITH_LOCAL_TIME_ZONE) {
            DateTimes.appendLocal(type, bytes, offset, length, out);
        } else {
            appendSelfContained(type.dataType(), bytes, offset, length, out);
        }
    }

    /** Appends the same text, escaped for the inside of a JSON string. */
    public static void appendJson(ColumnType type, byte[] bytes, int offset, int length, Utf8Buffer out) {
        CharacterSet characterSet = type.characterSet();
        if (characterSet != null && characterSet.extendsAscii() && Words.isPlainAscii(bytes, offset, offset + length)) {
            out.append(bytes, offset, length);
            return;
        }
        int start = out.size();
        append(type, bytes, offset, length, out);
        if (characterSet != null || type.dataType() == DataType.JSON) {
            JsonStrings.escapeFrom(start, out);
        }
    }

    /** The same text as a string. */
    public static String of(ColumnType type, byte[] bytes, int offset, int length) {
        CharacterSet characterSet = type.characterSet();
        if (characterSet != null) {
            return characterSet.decode(bytes, offset, length);
        }
        Utf8Buffer out = new Utf8Buffer(64);
        append(type, bytes, offset, length, out);
        return out.toString();
    }

    /** For the types whose bytes need nothing from the dictionary. */
    static void appendSelfContained(DataType type, byte[] bytes, int offset, int length, Utf8Buffer out) {
        switch (type) {
            case NUMBER, FLOAT -> Numbers.appendText(bytes, offset, length, out);
            case BINARY_FLOAT -> out.appendFloat(Scalars.toFloat(bytes, offset, length));
            case BINARY_DOUBLE -> out.appendDouble(Scalars.toDouble(bytes, offset, length));
            case DATE -> DateTimes.appendDate(bytes, offset, length, out);
            case TIMESTAMP -> DateTimes.appendTimestamp(bytes, offset, length, out);
            case TIMESTAMP_WITH_TIME_ZONE -> DateTimes.appendZoned(bytes, offset, length, out);
            case INTERVAL_YEAR_TO_MONTH -> Intervals.appendMonths(bytes, offset, length, out);
            case INTERVAL_DAY_TO_SECOND -> Intervals.appendSeconds(bytes, offset, length, out);
            case RAW, LONG_RAW, BLOB -> out.appendHex(bytes, offset, length);
            case BOOLEAN -> out.append(Scalars.toBoolean(bytes, offset, length) ? "true" : "false");
            case ROWID -> RowIds.appendRowId(bytes, offset, length, out);
            case UROWID -> RowIds.appendUniversal(bytes, offset, length, out);
            case JSON -> OsonPrinter.appendText(bytes, offset, length, out);
            case VECTOR -> Vectors.appendText(bytes, offset, length, out);
            default -> throw new IllegalArgumentException(type + " needs a character set or a time zone");
        }
    }
}
