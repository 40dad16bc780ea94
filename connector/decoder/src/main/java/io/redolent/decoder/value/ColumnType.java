package io.redolent.decoder.value;

import io.redolent.decoder.RedoException;
import java.time.DateTimeException;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * All that is needed to decode a column's bytes.
 *
 * @param length the most bytes that the column holds
 * @param precision decimal digits of a NUMBER, bits of a FLOAT, leading digits of an interval
 * @param scale decimal places of a NUMBER (may be negative), fraction digits of a timestamp or interval
 * @param characterSet of the stored bytes, which for a CLOB need not be the column's own
 * @param databaseZone of a TIMESTAMP WITH LOCAL TIME ZONE
 * @param unsupportedReason why values cannot be decoded, worded to follow "column X cannot be captured: "
 */
public record ColumnType(
        DataType dataType,
        int length,
        @Nullable Integer precision,
        @Nullable Integer scale,
        @Nullable CharacterSet characterSet,
        @Nullable ZoneId databaseZone,
        @Nullable String unsupportedReason) {

    private static final int NATIONAL_FORM = 2;

    /**
     * The type that a row of {@code COL$} describes. What cannot be decoded is not an error here; it has a reason.
     *
     * @param databaseTimeZone {@code DBTIMEZONE}, an offset or a region
     */
    public static ColumnType of(
            int typeNumber,
            int length,
            @Nullable Integer precision,
            @Nullable Integer scale,
            int characterSetId,
            int characterSetForm,
            @Nullable String databaseTimeZone) {
        DataType type = dataType(typeNumber, characterSetForm == NATIONAL_FORM, precision != null && scale == null);
        if (type == DataType.UNSUPPORTED) {
            return unsupported(describeUnsupported(typeNumber));
        }
        if (type.isCharacter()) {
            return character(type, length, characterSetId);
        }
        if (type == DataType.TIMESTAMP_WITH_LOCAL_TIME_ZONE) {
            return localTimestamp(length, scale, databaseTimeZone);
        }
        return new ColumnType(type, length, precision, scale, null, null, null);
    }

    /** An XMLTYPE whose content is in a hidden CLOB column with this character set. */
    public static ColumnType xmlStoredAsText(int characterSetId) {
        return character(DataType.XMLTYPE, 0, characterSetId);
    }

    public static ColumnType unsupported(String reason) {
        return new ColumnType(DataType.UNSUPPORTED, 0, null, null, null, null, reason);
    }

    public boolean isSupported() {
        return unsupportedReason == null;
    }

    ZoneId requireDatabaseZone() {
        if (databaseZone == null) {
            throw refusal();
        }
        return databaseZone;
    }

    RedoException refusal() {
        return new RedoException("The value cannot be decoded: " + unsupportedReason);
    }

    private static DataType dataType(int typeNumber, boolean national, boolean precisionWithoutScale) {
        return switch (typeNumber) {
            case 1 -> national ? DataType.NVARCHAR2 : DataType.VARCHAR2;
            case 2 -> precisionWithoutScale ? DataType.FLOAT : DataType.NUMBER;
            case 8 -> DataType.LONG;
            case 12 -> DataType.DATE;
            case 23 -> DataType.RAW;
            case 24 -> DataType.LONG_RAW;
            case 69 -> DataType.ROWID;
            case 96 -> national ? DataType.NCHAR : DataType.CHAR;
            case 100 -> DataType.BINARY_FLOAT;
            case 101 -> DataType.BINARY_DOUBLE;
            case 112 -> national ? DataType.NCLOB : DataType.CLOB;
            case 113 -> DataType.BLOB;
            case 119 -> DataType.JSON;
            case 127 -> DataType.VECTOR;
            case 180 -> DataType.TIMESTAMP;
            case 181 -> DataType.TIMESTAMP_WITH_TIME_ZONE;
            case 182 -> DataType.INTERVAL_YEAR_TO_MONTH;
            case 183 -> DataType.INTERVAL_DAY_TO_SECOND;
            case 208 -> DataType.UROWID;
            case 231 -> DataType.TIMESTAMP_WITH_LOCAL_TIME_ZONE;
            case 252 -> DataType.BOOLEAN;
            default -> DataType.UNSUPPORTED;
        };
    }

    private static String describeUnsupported(int typeNumber) {
        return switch (typeNumber) {
            case 58 -> "it is an opaque type, such as ANYDATA or an XMLTYPE that is not stored as text";
            case 111 -> "it is a REF";
            case 114 -> "it is a BFILE, whose content lies outside the database";
            case 121 -> "it is an object type";
            case 122 -> "it is a nested table";
            case 123 -> "it is a VARRAY";
            default -> "its data type (number " + typeNumber + ") is unknown";
        };
    }

    private static ColumnType character(DataType type, int length, int characterSetId) {
        CharacterSet declared = CharacterSet.byId(characterSetId);
        if (declared == null) {
            String reason = "its character set (id " + characterSetId + ") is not supported";
            return new ColumnType(type, length, null, null, null, null, reason);
        }
        CharacterSet stored = type.isLob() && declared.isMultibyte() ? CharacterSet.AL16UTF16 : declared;
        return new ColumnType(type, length, null, null, stored, null, null);
    }

    private static ColumnType localTimestamp(int length, @Nullable Integer scale, @Nullable String zone) {
        DataType type = DataType.TIMESTAMP_WITH_LOCAL_TIME_ZONE;
        String reason = "it is stored in the database time zone, which ";
        if (zone == null || zone.isBlank()) {
            return new ColumnType(type, length, null, scale, null, null, reason + "the dictionary does not give");
        }
        try {
            return new ColumnType(type, length, null, scale, null, Zones.parse(zone), null);
        } catch (DateTimeException e) {
            return new ColumnType(type, length, null, scale, null, null, reason + "is the unknown zone " + zone);
        }
    }
}
