package io.redolent.decoder.vector;

/**
 * A change to an index leaf, and its undo.
 *
 * <pre>
 * undo  field 4: 0 u8 operation   2 u8 flags, 80 supplemental data follows   26 null bitmap (10.35)
 *       field 5: the key          from field 6: nothing (10.2), the old data, or positions and old values (10.35)
 * redo  field 2: 1 u8 flags, 20 several keys   12 null bitmap (10.35)
 *       from field 3: key and data (10.2), nothing (10.4), the new data, or positions and new values (10.35)
 * </pre>
 */
public final class IndexLeafChange {
    public static final int UNDO_KEY_FIELD = 5;
    public static final int UNDO_DATA_FIELD = 6;
    public static final int REDO_FIRST_FIELD = 3;

    private IndexLeafChange() {}

    /** Only the rows of an index-organised table have it. */
    public static boolean hasSupplementalData(ChangeVector undo) {
        return (undo.u8(4, 2) & 0x80) != 0;
    }

    public static boolean hasSeveralKeys(ChangeVector redo) {
        return (redo.u8(2, 1) & 0x20) != 0;
    }

    /** Of a 10.35 or its undo. */
    public static boolean isChangedToNull(ChangeVector vector, int entry) {
        boolean undo = vector.opcode() == Opcodes.UNDO;
        return (vector.u8(undo ? 4 : 2, (undo ? 26 : 12) + (entry >> 3)) >> (entry & 7) & 1) != 0;
    }

    /** The field with the entry's data once the change is done. */
    public static int redoDataField(ChangeVector redo) {
        return redo.opcode() == Opcodes.INDEX_INSERT ? REDO_FIRST_FIELD + 1 : REDO_FIRST_FIELD;
    }
}
