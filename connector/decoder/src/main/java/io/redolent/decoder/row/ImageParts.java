package io.redolent.decoder.row;

import io.redolent.decoder.vector.ChangeVector;
import io.redolent.decoder.vector.UndecodableException;
import java.util.BitSet;

/** One image of a change while its pieces are read: the old row from undo, or the new row from redo. */
final class ImageParts {
    static final int UNKNOWN_END = Integer.MAX_VALUE;

    /** Oracle allows 4,096 columns; hidden ones come on top. */
    private static final int MOST_COLUMNS = 8192;

    final SplitValues splitValues = new SplitValues();
    final SplitValues splitSupplemental = new SplitValues();
    final BitSet suppliedNulls = new BitSet();

    RowImage image = new RowImage();

    /** The row's last stored column, if its last piece was seen. */
    int storedEnd;

    /** The first column of the row's first piece, if that was written whole; a cluster's key comes before it. */
    int storedStart;

    /** Whether the row is in a cluster and stores no column, so that nothing tells where its key ends. */
    boolean storesOnlyKey;

    /** The highest column in row data, as opposed to supplemental data. */
    int dataEnd;

    /** Above 0 if a piece was compressed: at least so many columns are stored, and none could be read. */
    int compressedColumns;

    private final boolean old;

    ImageParts(boolean old) {
        this.old = old;
    }

    static int checked(int column) {
        if (column < 1 || column > MOST_COLUMNS) {
            throw new UndecodableException("a row piece has column number " + column);
        }
        return column;
    }

    void start(RowImage target) {
        image = target;
        storedEnd = UNKNOWN_END;
        suppliedNulls.clear();
        storedStart = 0;
        storesOnlyKey = false;
        dataEnd = 0;
        compressedColumns = 0;
        if (hasSplitValues()) {
            splitValues.clear();
            splitSupplemental.clear();
        }
    }

    boolean isOld() {
        return old;
    }

    boolean hasSplitValues() {
        return !splitValues.isEmpty() || !splitSupplemental.isEmpty();
    }

    void put(int column, ChangeVector vector, int field) {
        put(column, vector.bytes(), vector.offset(field, 0), vector.length(field));
    }

    /** A change may rewrite a piece twice. Then the first undo has the old value, and the last redo the new. */
    void put(int column, byte[] bytes, int offset, int length) {
        dataEnd = Math.max(dataEnd, checked(column));
        if (!old || !image.has(column)) {
            image.set(column, bytes, offset, length);
        }
    }

    /** Supplemental values fill gaps. In the old row they also replace a NULL that stands for a default. */
    void supply(int column, byte[] bytes, int offset, int length) {
        if (old && !image.hasValue(checked(column))) {
            if (length == 0) {
                suppliedNulls.set(column);
            }
            image.set(column, bytes, offset, length);
        } else if (!old && !image.has(checked(column))) {
            image.imply(column, bytes, offset, length);
        }
    }
}
