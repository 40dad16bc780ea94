package io.redolent.decoder.dictionary;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The kept fields of one catalog row. Immutable, and small: a large catalog has millions. */
final class CatalogRow {
    static final long NULL = Long.MIN_VALUE;
    /** The value of a field, or of the ROWID, that the dictionary's source does not tell. */
    static final long UNKNOWN = Long.MIN_VALUE + 1;

    private final CatalogTable table;
    private final long rowId;
    private final byte[] numbers;
    private final @Nullable String text;

    private CatalogRow(CatalogTable table, long rowId, long[] numbers, @Nullable String text) {
        this.table = table;
        this.rowId = rowId;
        this.numbers = PackedNumbers.pack(numbers);
        this.text = text;
    }

    /** Starts a row of which nothing is known. */
    static Builder of(CatalogTable table) {
        long[] numbers = new long[table.fields().size()];
        Arrays.fill(numbers, UNKNOWN);
        return new Builder(table, UNKNOWN, numbers, null);
    }

    Builder copy() {
        return new Builder(table, rowId, unpacked(), text);
    }

    CatalogTable table() {
        return table;
    }

    long rowId() {
        return rowId;
    }

    /** The object, user, tablespace or segment that the row describes. */
    int id() {
        return (int) PackedNumbers.get(numbers, 0);
    }

    long entry() {
        return table.entry(id());
    }

    /** What a partition is a part of. */
    int parent() {
        return (int) PackedNumbers.get(numbers, 1);
    }

    long raw(Field field) {
        return PackedNumbers.get(numbers, table.slot(field));
    }

    boolean tells(Field field) {
        return field.isText() ? text != null : raw(field) != UNKNOWN;
    }

    boolean hasValue(Field field) {
        return raw(field) > UNKNOWN;
    }

    /** The value, or 0 if it is NULL or unknown. */
    int number(Field field) {
        long value = raw(field);
        return value > UNKNOWN ? (int) value : 0;
    }

    @Nullable
    Integer numberOrNull(Field field) {
        return hasValue(field) ? (int) raw(field) : null;
    }

    boolean hasAny(Field field, long bits) {
        long value = raw(field);
        return value > UNKNOWN && (value & bits) != 0;
    }

    /** The text field; empty if it is NULL or unknown. */
    String text() {
        return text == null ? "" : text;
    }

    /** The data object id, or 0. Oracle's own build omits it; it equals the object id until a truncate or move. */
    int segment() {
        if (!table.has(Field.DATAOBJ)) {
            return 0;
        }
        return table == CatalogTable.OBJ && !tells(Field.DATAOBJ) ? id() : number(Field.DATAOBJ);
    }

    boolean isObjectOfType(int type) {
        return table == CatalogTable.OBJ && number(Field.TYPE) == type;
    }

    /** Whether each of these fields that both rows tell is the same. */
    boolean agreesWith(CatalogRow other, List<Field> fields) {
        for (Field field : fields) {
            boolean same = field.isText() ? text().equals(other.text()) : raw(field) == other.raw(field);
            if (!same && tells(field) && other.tells(field)) {
                return false;
            }
        }
        return true;
    }

    /** This row, with all that a newer image of it tells. */
    CatalogRow updatedBy(CatalogRow newer) {
        long[] merged = unpacked();
        long[] news = newer.unpacked();
        for (int slot = 0; slot < merged.length; slot++) {
            if (news[slot] != UNKNOWN) {
                merged[slot] = news[slot];
            }
        }
        return new CatalogRow(table, newer.rowId, merged, newer.text == null ? text : newer.text);
    }

    private long[] unpacked() {
        long[] all = new long[table.fields().size()];
        for (int slot = 0; slot < all.length; slot++) {
            all[slot] = PackedNumbers.get(numbers, slot);
        }
        return all;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CatalogRow row
                && table == row.table
                && rowId == row.rowId
                && Arrays.equals(numbers, row.numbers)
                && Objects.equals(text, row.text);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(numbers) + Long.hashCode(rowId);
    }

    /** Makes one row. */
    static final class Builder {
        private final CatalogTable table;
        private final long[] numbers;
        private long rowId;
        private @Nullable String text;

        private Builder(CatalogTable table, long rowId, long[] numbers, @Nullable String text) {
            this.table = table;
            this.rowId = rowId;
            this.numbers = numbers;
            this.text = text;
        }

        Builder rowId(long rowId) {
            this.rowId = rowId;
            return this;
        }

        Builder set(Field field, long value) {
            numbers[table.slot(field)] = value > UNKNOWN ? value & table.keptBits(field) : value;
            return this;
        }

        /** Flag words outgrow 64 bits; none of the higher ones matters here. */
        Builder set(Field field, @Nullable BigInteger value) {
            if (value == null) {
                return set(field, NULL);
            }
            return set(field, value.signum() < 0 ? value.longValue() : value.longValue() & Long.MAX_VALUE);
        }

        /** Sets a number from its decimal digits, none for NULL. */
        Builder parse(Field field, String digits) {
            if (digits.isEmpty()) {
                return set(field, NULL);
            }
            if (digits.length() > 40) {
                throw new NumberFormatException();
            }
            return digits.length() < 19 ? set(field, Long.parseLong(digits)) : set(field, new BigInteger(digits));
        }

        /** Column names repeat from table to table. */
        Builder text(String value) {
            text = value.intern();
            return this;
        }

        Builder binary(byte[] value) {
            return text(HexFormat.of().withUpperCase().formatHex(value));
        }

        CatalogRow build() {
            return new CatalogRow(table, rowId, numbers, text);
        }
    }
}
