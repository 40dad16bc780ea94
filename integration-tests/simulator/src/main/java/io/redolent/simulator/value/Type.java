package io.redolent.simulator.value;

import org.jspecify.annotations.Nullable;

/** A column's declared type. Precision and scale are null where the catalog has NULL. */
public record Type(
        Kind kind,
        int code,
        int length,
        @Nullable Integer precision,
        @Nullable Integer scale,
        boolean national) {

    /** How values are encoded. Beside each: what a script passes, other than the value's text. */
    public enum Kind {
        /** Any {@link Number}. */
        NUMBER,
        /** String. */
        TEXT,
        /** String, padded here. */
        CHAR,
        /** byte[]. */
        BINARY,
        /** {@link LocalDateTime}. */
        DATE,
        /** {@link LocalDateTime}. */
        TIMESTAMP,
        /** {@link ZonedDateTime} or {@link OffsetDateTime}. */
        TIMESTAMP_TZ,
        /** {@link Instant}. */
        TIMESTAMP_LOCAL_TZ,
        /** {@link Period}. */
        INTERVAL_MONTHS,
        /** {@link Duration}. */
        INTERVAL_SECONDS,
        /** Float. */
        FLOAT,
        /** Double. */
        DOUBLE,
        /** Boolean. */
        BOOLEAN,
        /** The 18 characters. */
        ROWID,
        /** The 18 characters of a physical one. */
        UROWID,
        /** String. */
        CLOB,
        /** JSON text. */
        JSON,
        /** float[]. */
        VECTOR
    }

    public static final Type NUMBER = plain(Kind.NUMBER, 2, 22);
    public static final Type FLOAT = new Type(Kind.NUMBER, 2, 22, 126, null, false);
    public static final Type BINARY_FLOAT = plain(Kind.FLOAT, 100, 4);
    public static final Type BINARY_DOUBLE = plain(Kind.DOUBLE, 101, 8);
    public static final Type DATE = plain(Kind.DATE, 12, 7);
    public static final Type INTERVAL_YEAR_TO_MONTH = new Type(Kind.INTERVAL_MONTHS, 182, 5, 9, 0, false);
    public static final Type INTERVAL_DAY_TO_SECOND = new Type(Kind.INTERVAL_SECONDS, 183, 11, 9, 9, false);
    public static final Type BOOLEAN = plain(Kind.BOOLEAN, 252, 1);
    public static final Type ROWID = plain(Kind.ROWID, 69, 10);
    public static final Type UROWID = plain(Kind.UROWID, 208, 4000);
    public static final Type LONG = plain(Kind.TEXT, 8, 0);
    public static final Type LONG_RAW = plain(Kind.BINARY, 24, 0);
    public static final Type CLOB = plain(Kind.CLOB, 112, 4000);
    public static final Type NCLOB = new Type(Kind.CLOB, 112, 4000, null, null, true);
    public static final Type BLOB = plain(Kind.BINARY, 113, 4000);
    public static final Type JSON = plain(Kind.JSON, 119, 8200);
    public static final Type VECTOR = plain(Kind.VECTOR, 127, 8200);

    private static final int LONGEST_IN_ROW = 4000;

    public static Type number(int precision, int scale) {
        return new Type(Kind.NUMBER, 2, 22, precision, scale, false);
    }

    /** Above 4000 bytes it is an extended VARCHAR2, stored as a LOB. */
    public static Type varchar2(int bytes) {
        return plain(Kind.TEXT, 1, bytes);
    }

    public static Type nvarchar2(int characters) {
        return new Type(Kind.TEXT, 1, 2 * characters, null, null, true);
    }

    public static Type character(int bytes) {
        return plain(Kind.CHAR, 96, bytes);
    }

    public static Type nchar(int characters) {
        return new Type(Kind.CHAR, 96, 2 * characters, null, null, true);
    }

    public static Type raw(int bytes) {
        return plain(Kind.BINARY, 23, bytes);
    }

    public static Type timestamp(int digits) {
        return new Type(Kind.TIMESTAMP, 180, 11, null, digits, false);
    }

    public static Type timestampWithTimeZone(int digits) {
        return new Type(Kind.TIMESTAMP_TZ, 181, 13, null, digits, false);
    }

    public static Type timestampWithLocalTimeZone(int digits) {
        return new Type(Kind.TIMESTAMP_LOCAL_TZ, 231, 11, null, digits, false);
    }

    private static Type plain(Kind kind, int code, int length) {
        return new Type(kind, code, length, null, null, false);
    }

    /** The row holds a locator. */
    public boolean isLob() {
        return code == 112 || code == 113 || length > LONGEST_IN_ROW;
    }

    public boolean isLong() {
        return code == 8 || code == 24;
    }

    /** Supplemental logging can add it. */
    public boolean isBounded() {
        return !isLob() && !isLong();
    }

    public boolean isText() {
        return kind == Kind.TEXT || kind == Kind.CHAR || kind == Kind.CLOB;
    }
}
