package io.redolent.decoder.row;

import io.redolent.decoder.RedoAddress;
import io.redolent.decoder.transaction.StoredChange;

/** One row's insert, update or delete. It is reused for the next change. */
public final class RowChange {
    public enum Kind {
        INSERT,
        UPDATE,
        DELETE
    }

    /** The object version of a change whose redo states none. */
    public static final int NO_VERSION = -1;

    private final RowImage before = new RowImage();
    private final RowImage after = new RowImage();
    private Kind kind = Kind.INSERT;
    private int objectId;
    private int dataObjectId;
    private int objectVersion;
    private int headBlock;
    private int headSlot;
    private RowLayout layout = RowLayout.UNKNOWN;
    private long ordinal;
    private long scn;
    private int redoBytes;
    private long packedBlock;
    private int packedThreadAndOffset;

    /** Starts a new change with empty images. */
    public void reset(Kind kind, int objectId, int dataObjectId, int objectVersion) {
        this.kind = kind;
        this.objectId = objectId;
        this.dataObjectId = dataObjectId;
        this.objectVersion = objectVersion;
        redoBytes = 0;
        locate(0, 0);
        before.clear();
        after.clear();
    }

    public void locate(int headBlock, int headSlot) {
        this.headBlock = headBlock;
        this.headSlot = headSlot;
    }

    public Kind kind() {
        return kind;
    }

    /** The table, or its partition or index; 0 for a direct-path row, which names only its segment. */
    public int objectId() {
        return objectId;
    }

    public int dataObjectId() {
        return dataObjectId;
    }

    /** The low 16 bits of the table's version when the row changed, or {@link #NO_VERSION}. */
    public int objectVersion() {
        return objectVersion;
    }

    /** With the data object id and the slot, the ROWID. An index-organised row has none, and gives 0. */
    public int headBlock() {
        return headBlock;
    }

    public int headSlot() {
        return headSlot;
    }

    /** Empty in an insert. */
    public RowImage before() {
        return before;
    }

    /** Empty in a delete. */
    public RowImage after() {
        return after;
    }

    /** Rises within a transaction, and is the same whichever tables are captured. */
    public long ordinal() {
        return ordinal;
    }

    public long scn() {
        return scn;
    }

    public RedoAddress address() {
        return StoredChange.address(packedBlock, packedThreadAndOffset);
    }

    /** Roughly what the change's undo and redo take in the log; indexes and LOB pages are not counted. */
    public int redoBytes() {
        return redoBytes;
    }

    void countRedo(int bytes) {
        redoBytes += bytes;
    }

    RowLayout layout() {
        return layout;
    }

    /** The number of the stored change that this row's change begins in. */
    long changeNumber() {
        return ordinal >>> 16;
    }

    /** The index counts the rows of an array or a loaded block. */
    void place(RowLayout layout, StoredChange first, int index) {
        this.layout = layout;
        ordinal = first.ordinal() << 16 | index;
        scn = first.scn();
        packedBlock = first.packedBlock();
        packedThreadAndOffset = first.packedThreadAndOffset();
    }
}
