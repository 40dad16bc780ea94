package io.redolent.decoder.row;

import io.redolent.decoder.transaction.StoredChange;
import io.redolent.decoder.vector.BlockImage;
import io.redolent.decoder.vector.ChangeVector;
import io.redolent.decoder.vector.PackedColumns;
import io.redolent.decoder.vector.RowFlags;
import io.redolent.decoder.vector.RowOperation;
import io.redolent.decoder.vector.UndecodableException;

/** A cursor over the packed rows of an array insert, an array delete or a direct-path block. Each is a change. */
final class WholeRows {
    private final PackedColumns packed = new PackedColumns();
    private final RowOperation array = new RowOperation();
    private final StoredChange entry;

    private RowLayout layout = RowLayout.UNKNOWN;
    private RowChange.Kind kind = RowChange.Kind.INSERT;
    private boolean isBlock;
    private int objectId;
    private int dataObjectId;
    private int objectVersion;
    private int index;
    private int count;

    /** In an array, where the next row starts; in a block, which fills from its end, where the last row started. */
    private int edge;

    WholeRows(StoredChange entry) {
        this.entry = entry;
    }

    void close() {
        index = 0;
        count = 0;
    }

    void openArray(
            ChangeVector rows, RowChange.Kind kind, RowLayout layout, int objectId, int dataObjectId, int version) {
        if (array.wrap(rows).isFlaggedCompressed()) {
            throw new UndecodableException("an array of compressed rows cannot be decoded");
        }
        open(kind, layout, objectId, dataObjectId, version, array.rowCount());
        isBlock = false;
        edge = 0;
    }

    void openBlock(RowLayout layout) {
        ChangeVector image = entry.redo();
        if (!BlockImage.isPlain(image)) {
            throw new UndecodableException("it was loaded by direct path into compressed blocks (basic or hybrid"
                    + " columnar compression), which cannot be decoded");
        }
        int segment = BlockImage.dataObjectId(image);
        open(RowChange.Kind.INSERT, layout, 0, segment, RowChange.NO_VERSION, BlockImage.rowCount(image));
        isBlock = true;
    }

    boolean next(RowChange into) {
        if (index == count) {
            return false;
        }
        into.reset(kind, objectId, dataObjectId, objectVersion);
        into.place(layout, entry, index);
        into.countRedo(entry.length() / count);
        RowImage image = kind == RowChange.Kind.INSERT ? into.after() : into.before();
        if (isBlock) {
            into.locate(entry.redo().blockAddress(), index);
            readBlockRow(image);
        } else {
            into.locate(array.block(), array.rowSlot(index));
            readArrayRow(image);
        }
        index++;
        return true;
    }

    private void open(RowChange.Kind kind, RowLayout layout, int objectId, int dataObjectId, int version, int count) {
        this.kind = kind;
        this.layout = layout;
        this.objectId = objectId;
        this.dataObjectId = dataObjectId;
        this.objectVersion = version;
        this.count = count;
        index = 0;
    }

    private void readArrayRow(RowImage image) {
        ChangeVector vector = array.vector();
        int length = vector.u16(array.firstDataField(), 2 * index);
        int start = vector.offset(array.firstDataField() + 1, edge + length) + edge;
        edge += length;
        packed.wrap(vector, start, start + length);
        readRow(image, array.hasRowDependencies() ? vector.rowScnLength() : 0);
        requireFit(!packed.hasMore());
    }

    private void readBlockRow(RowImage image) {
        ChangeVector vector = entry.redo();
        int offset = BlockImage.rowOffset(vector, index);
        int block = vector.offset(1, offset);
        packed.wrap(vector, block + offset, block + vector.length(1));
        readRow(image, layout.rowDependencies() ? vector.rowScnLength() : 0);
        requireFit(index == 0 || packed.position() <= edge);
        edge = block + offset;
    }

    private void readRow(RowImage image, int rowScnLength) {
        if (packed.nextByte() != RowFlags.WHOLE_ROW) {
            throw new UndecodableException("a row in an array or a loaded block is chained or clustered");
        }
        packed.skip(1);
        int columns = packed.nextByte();
        packed.skip(rowScnLength);
        byte[] bytes = packed.bytes();
        for (int column = 1; column <= columns; column++) {
            int offset = packed.nextValue();
            image.set(column, bytes, offset, packed.valueLength());
        }
    }

    /** A compressed row can pass for a plain one, except by its length. */
    private static void requireFit(boolean fits) {
        if (!fits) {
            throw new UndecodableException("a packed row does not fit its place, and may be compressed");
        }
    }
}
