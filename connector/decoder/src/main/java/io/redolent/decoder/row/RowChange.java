package io.redolent.decoder.row;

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

    /** Starts a new change with empty images. */
    public void reset(Kind kind, int objectId, int dataObjectId, int objectVersion) {
        this.kind = kind;
        this.objectId = objectId;
        this.dataObjectId = dataObjectId;
        this.objectVersion = objectVersion;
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
}
