package io.redolent.decoder.dictionary;

import io.redolent.decoder.value.ColumnType;
import io.redolent.decoder.value.DataType;

/**
 * A stored column that users can see or name.
 *
 * @param id lasts through renames and the dropping of other columns, and is never used again in its table
 * @param segmentColumn its index in a row image
 * @param characterLength the declared length of text in characters; 0 if the dictionary does not tell
 * @param storedAsLob whether the row holds a locator: a LOB, or an extended VARCHAR2 or RAW
 * @param invisible whether {@code SELECT *} leaves it out
 */
public record Column(
        int id,
        String name,
        int segmentColumn,
        ColumnType type,
        int characterLength,
        boolean nullable,
        boolean storedAsLob,
        boolean invisible) {

    /** Whether supplemental logging can add it to an update that leaves it alone. */
    public boolean isLoggable() {
        DataType dataType = type.dataType();
        return !storedAsLob
                && dataType != DataType.LONG
                && dataType != DataType.LONG_RAW
                && dataType != DataType.UNSUPPORTED;
    }

    boolean looksLike(Column other) {
        return id == other.id && name.equals(other.name) && type.equals(other.type) && nullable == other.nullable;
    }
}
