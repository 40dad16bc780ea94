package io.redolent.decoder.vector;

/**
 * The vectors that change a slot of an undo segment's header. The block class names the segment.
 *
 * <pre>
 * all       field 1:  0 u16 slot    4 u32 sequence
 * 5.2 begin           8 undo address   24 parent XID. With sequence 0 it only moves to another undo block.
 * 5.4 end            12 u32 state      16 u8 flags; 04 rolled back. A last field of 4 bytes is Unix time.
 * </pre>
 */
public final class TransactionControl {
    public static final long NO_TIME = -1;

    private static final int ROLLED_BACK = 0x04;
    private static final int STATE_INACTIVE = 9;

    private TransactionControl() {}

    public static long xid(ChangeVector vector) {
        return PackedXid.of(vector.undoSegment(), vector.u16(1, 0), vector.i32(1, 4));
    }

    public static boolean beginsTransaction(ChangeVector begin) {
        return begin.i32(1, 4) != 0;
    }

    /** The coordinator of parallel DML, else {@link PackedXid#NONE}. */
    public static long parentXid(ChangeVector begin) {
        return begin.length(1) >= 32 ? begin.xid(1, 24) : PackedXid.NONE;
    }

    public static boolean isRollback(ChangeVector end) {
        return (end.u8(1, 16) & ROLLED_BACK) != 0;
    }

    /** Whether the slot is free afterwards, as it is in every known end. */
    public static boolean freesSlot(ChangeVector end) {
        return end.i32(1, 12) == STATE_INACTIVE;
    }

    public static long unixTime(ChangeVector end) {
        int last = end.fieldCount();
        return last > 1 && end.length(last) == 4 ? Integer.toUnsignedLong(end.i32(last, 0)) : NO_TIME;
    }
}
