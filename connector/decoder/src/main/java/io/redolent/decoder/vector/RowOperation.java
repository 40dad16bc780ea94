package io.redolent.decoder.vector;

/**
 * The KDO field, which says what happens to a row piece: field 2 of a layer 11 vector, field 4 of its undo.
 *
 * <pre>
 * all        0 u32 block   10 u8 operation in 1f, row dependencies 40   11 u8 flags: 08 compressed, 80 packed values
 * IRP, ORP  16 u8 row flags   18 u8 columns   28 u32, u16 next piece   40 u16 stored size   42 u16 slot
 *           then a field for each column, or one for a whole compressed piece
 * URP       16 u8 row flags   20 u16 slot   22 u8 columns afterwards   23 u8 columns changed   26 null bitmap
 *           then a field of u16 positions, and a field for each value
 * DRP, LKR  16 u16 slot
 * CFA       24 u16 slot
 * QMI, QMD  18 u8 rows   20 u16 slots; QMI then has a field of u16 row lengths and a field of packed rows
 * </pre>
 */
public final class RowOperation {
    private static final int ROW_DEPENDENCIES = 0x40;
    private static final int COMPRESSED = 0x08;
    private static final int PACKED_VALUES = 0x80;

    private ChangeVector vector = new ChangeVector();
    private int field;
    private int opcode;
    private int at;

    public RowOperation wrap(ChangeVector vector) {
        if (this.vector != vector) {
            this.vector = vector;
        }
        field = vector.opcode() == Opcodes.UNDO ? 4 : 2;
        at = vector.offset(field, 12);
        opcode = Opcodes.ROW_LAYER << 8 | (vector.u8At(at + 10) & 0x1f);
        return this;
    }

    public ChangeVector vector() {
        return vector;
    }

    /** The operation as a layer 11 opcode, also in undo. */
    public int opcode() {
        return opcode;
    }

    public int firstDataField() {
        return field + 1;
    }

    public int block() {
        return vector.i32At(at);
    }

    public boolean hasRowDependencies() {
        return (vector.u8At(at + 10) & ROW_DEPENDENCIES) != 0;
    }

    public boolean isFlaggedCompressed() {
        return (vector.u8At(at + 11) & COMPRESSED) != 0;
    }

    public boolean hasPackedValues() {
        return (vector.u8At(at + 11) & PACKED_VALUES) != 0;
    }

    /** Whether this is an IRP or ORP, which hold a whole piece. */
    public boolean writesPiece() {
        return opcode == Opcodes.INSERT_PIECE || opcode == Opcodes.OVERWRITE_PIECE;
    }

    /** See {@link RowFlags}. */
    public int rowFlags() {
        return vector.u8(field, 16);
    }

    /** The columns that the piece holds once the operation is done. */
    public int columnCount() {
        return vector.u8(field, writesPiece() ? 18 : 22);
    }

    /** The stored size counts a header, so only a compressed piece has a first field as long as that. */
    public boolean isCompressedPiece() {
        return columnCount() > 0 && vector.length(field + 1) > 0 && vector.length(field + 1) == vector.u16(field, 40);
    }

    public long pieceAddress() {
        return (long) block() << 16 | slot();
    }

    public long nextPieceAddress() {
        return (long) vector.i32(field, 28) << 16 | vector.u16(field, 32);
    }

    /** -1 for an operation that names none. */
    public int slot() {
        return switch (opcode) {
            case Opcodes.INSERT_PIECE, Opcodes.OVERWRITE_PIECE -> vector.u16(field, 42);
            case Opcodes.UPDATE_PIECE -> vector.u16(field, 20);
            case Opcodes.DELETE_PIECE, Opcodes.LOCK_PIECE -> vector.u16(field, 16);
            case Opcodes.CHANGE_NEXT_PIECE -> vector.u16(field, 24);
            default -> -1;
        };
    }

    public int changedCount() {
        return vector.u8(field, 23);
    }

    public boolean isChangedToNull(int entry) {
        return (vector.u8(field, 26 + (entry >> 3)) >> (entry & 7) & 1) != 0;
    }

    public int rowCount() {
        return vector.u8(field, 18);
    }

    public int rowSlot(int row) {
        return vector.u16(field, 20 + 2 * row);
    }
}
