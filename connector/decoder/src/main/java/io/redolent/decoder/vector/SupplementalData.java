package io.redolent.decoder.vector;

/**
 * What supplemental logging adds after an undo's row data.
 *
 * <pre>
 * 0 u8  kind of the whole change   6 u16 first column of the undo's data   16 u16 2000: a SET list follows
 * 1 u8  flags                      8 u16 first column of the redo's data   20 u32, u16 head piece (28-byte form)
 * 2 u16 n, columns logged          4 u16 object version
 *
 * if n is above 0: a field of n u16 column numbers, a field of n u16 lengths, and n values
 * SET list: a field with a u16 column count, and a field with a bit for each column
 * </pre>
 */
public final class SupplementalData {
    public static final int UPDATE = 0x01;
    public static final int INSERT = 0x02;
    public static final int DELETE = 0x04;
    public static final int CLUSTER_KEY = 0x08;
    public static final int LOCK = 0x10;

    private static final int SHORT_FORM = 20;
    private static final int LONG_FORM = 26;
    private static final int FIRST_PAIR = 0x08;
    private static final int LAST_PAIR = 0x04;
    private static final int ROW_ENDED = 0x40;
    private static final int SPLIT_FLAGS = RowFlags.CONTINUES_PREVIOUS | RowFlags.CONTINUED_IN_NEXT;
    private static final int HAS_SET_LIST = 0x2000;

    private ChangeVector vector = new ChangeVector();
    private int field;
    private int at;

    public static boolean isAt(ChangeVector undo, int field) {
        return undo.length(field) >= SHORT_FORM;
    }

    public SupplementalData wrap(ChangeVector undo, int field) {
        if (vector != undo) {
            vector = undo;
        }
        this.field = field;
        this.at = undo.offset(field, SHORT_FORM);
        return this;
    }

    public ChangeVector vector() {
        return vector;
    }

    public int kind() {
        return vector.u8At(at);
    }

    public boolean isFirstPair() {
        return (flags() & FIRST_PAIR) != 0;
    }

    public boolean isLastPair() {
        return (flags() & LAST_PAIR) != 0;
    }

    /** If so, and the last column logged is NULL, it is the first of the old row's trailing NULLs. */
    public boolean marksRowEnd() {
        return (flags() & ROW_ENDED) != 0;
    }

    /** Whether the first and last values are parts, as the two bits of {@link RowFlags}. */
    public int splitFlags() {
        return flags() & SPLIT_FLAGS;
    }

    public int objectVersion() {
        return vector.u16At(at + 4);
    }

    public int undoStartColumn() {
        return vector.u16At(at + 6);
    }

    public int redoStartColumn() {
        return vector.u16At(at + 8);
    }

    /** If not, the piece that the pair changes is the head. */
    public boolean namesHead() {
        return vector.length(field) >= LONG_FORM;
    }

    public int headBlock() {
        return vector.i32(field, 20);
    }

    public int headSlot() {
        return vector.u16(field, 24);
    }

    public int columnCount() {
        return vector.u16At(at + 2);
    }

    public int columnNumber(int index) {
        return vector.u16(field + 1, 2 * index);
    }

    public int valueField(int index) {
        return field + 3 + index;
    }

    /** An update of a compressed row logs the whole row, and says here which columns the statement set. */
    public boolean hasSetList() {
        return (vector.u16At(at + 16) & HAS_SET_LIST) != 0 && vector.length(setListField()) >= 2;
    }

    public int setListColumns() {
        return vector.u16(setListField(), 0);
    }

    public boolean isSet(int column) {
        return (vector.u8(setListField() + 1, (column - 1) >> 3) >> ((column - 1) & 7) & 1) != 0;
    }

    private int setListField() {
        return columnCount() == 0 ? field + 1 : valueField(columnCount());
    }

    private int flags() {
        return vector.u8At(at + 1);
    }
}
