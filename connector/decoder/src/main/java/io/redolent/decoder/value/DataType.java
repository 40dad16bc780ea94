package io.redolent.decoder.value;

/** The Oracle data types, as SQL tells them apart. */
public enum DataType {
    VARCHAR2,
    NVARCHAR2,
    CHAR,
    NCHAR,
    LONG,
    CLOB,
    NCLOB,
    /** Only when stored as text. */
    XMLTYPE,
    NUMBER,
    /** Stored as a NUMBER, with a precision in bits and no scale. */
    FLOAT,
    BINARY_FLOAT,
    BINARY_DOUBLE,
    DATE,
    TIMESTAMP,
    TIMESTAMP_WITH_TIME_ZONE,
    TIMESTAMP_WITH_LOCAL_TIME_ZONE,
    INTERVAL_YEAR_TO_MONTH,
    INTERVAL_DAY_TO_SECOND,
    RAW,
    LONG_RAW,
    BLOB,
    BOOLEAN,
    ROWID,
    UROWID,
    JSON,
    VECTOR,
    /** Any other type; {@link ColumnType#unsupportedReason()} says which. */
    UNSUPPORTED;

    /** The name without length, precision or scale, such as {@code TIMESTAMP WITH TIME ZONE}. */
    public String sqlName() {
        return name().replace('_', ' ');
    }

    /** Whether values are characters in some character set. */
    public boolean isCharacter() {
        return switch (this) {
            case VARCHAR2, NVARCHAR2, CHAR, NCHAR, LONG, CLOB, NCLOB, XMLTYPE -> true;
            default -> false;
        };
    }

    /** Whether a row always holds a LOB locator in place of the value. An extended VARCHAR2 or RAW does so too. */
    public boolean isLob() {
        return switch (this) {
            case CLOB, NCLOB, BLOB, XMLTYPE, JSON, VECTOR -> true;
            default -> false;
        };
    }
}
