package io.redolent.decoder.row;

import io.redolent.decoder.vector.UndecodableException;
import java.util.BitSet;
import java.util.List;

/** What a stored row leaves out: its trailing NULLs, and the defaults of columns that were added after it. */
final class StoredRows {
    private StoredRows() {}

    static void implyNulls(RowImage image, int from, RowLayout layout) {
        for (int column = Math.max(1, from); column <= layout.storedColumns(); column++) {
            if (!image.has(column) && !image.isChangedUnlogged(column)) {
                image.implyNull(column);
            }
        }
    }

    /** Checks a finished image against its table, and fills in added defaults. */
    static void fit(RowImage image, RowLayout layout) {
        int stored = layout.storedColumns();
        for (int column = image.lastColumn(); stored > 0 && column > stored; column--) {
            if (image.hasValue(column)) {
                throw new UndecodableException("a row has a value in stored column " + column
                        + " and the dictionary knows only " + stored + ", so the dictionary is stale");
            }
        }
        List<RowLayout.AddedDefault> defaults = layout.addedDefaults();
        for (int i = 0; i < defaults.size(); i++) {
            applyDefault(image, defaults.get(i));
        }
    }

    /**
     * In a nullable column that was added with a default, only the guard bit tells a stored NULL from the default.
     *
     * @param suppliedNulls the old row's NULLs that supplemental data lists, which would have given the default instead
     */
    static void settleGuardedNulls(RowImage old, RowImage row, RowLayout.AddedDefault added, BitSet suppliedNulls) {
        int column = added.column();
        int guard = added.guardColumn();
        if (!old.has(guard)) {
            if (old.has(column) && old.isNull(column) && !row.hasValue(column) && !suppliedNulls.get(column)) {
                old.remove(column);
                if (!row.has(guard)) {
                    row.remove(column);
                }
            }
        } else if (isBitSet(row, guard, added.guardBit())
                && !isBitSet(old, guard, added.guardBit())
                && !row.isLogged(column)) {
            // The update replaced the default with a NULL, which neither row stores.
            row.setNull(column);
            if (!old.has(column)) {
                old.implyNull(column);
            }
        }
    }

    private static void applyDefault(RowImage image, RowLayout.AddedDefault added) {
        int column = added.column();
        if (!image.has(column) || !image.isNull(column)) {
            return;
        }
        int guard = added.guardColumn();
        if (guard == 0 || (image.has(guard) && !isBitSet(image, guard, added.guardBit()))) {
            byte[] value = added.value();
            if (value == null) {
                throw new UndecodableException("a row is older than stored column " + column
                        + " and reads as its default, which this dictionary lacks; the extract in redo has it");
            }
            image.imply(column, value, 0, value.length);
        }
    }

    private static boolean isBitSet(RowImage image, int guard, int bit) {
        return !image.isNull(guard)
                && bit / 8 < image.length(guard)
                && (image.bytes(guard)[image.offset(guard) + bit / 8] >> (bit % 8) & 1) != 0;
    }
}
