package io.redolent.decoder.row;

import io.redolent.decoder.vector.ChangeVector;
import io.redolent.decoder.vector.Opcodes;
import io.redolent.decoder.vector.PackedColumns;
import io.redolent.decoder.vector.RowFlags;
import io.redolent.decoder.vector.RowOperation;
import io.redolent.decoder.vector.SupplementalData;

/** Reads the column values of a row operation, in undo or in redo. */
final class HeapPieces {
    private static final int CONTINUATION = RowFlags.CONTINUES_PREVIOUS | RowFlags.CONTINUED_IN_NEXT;

    private final PackedColumns packed = new PackedColumns();

    /** The field after an undo's row data. */
    static int supplementalField(RowOperation undo) {
        ChangeVector vector = undo.vector();
        int field = undo.firstDataField();
        if (undo.writesPiece()) {
            field += undo.isCompressedPiece() ? 1 : undo.columnCount();
        } else if (undo.opcode() == Opcodes.INSERT_ROWS) {
            field += 2;
        } else if (undo.opcode() == Opcodes.UPDATE_PIECE && undo.hasPackedValues()) {
            field += 2;
        } else if (undo.opcode() == Opcodes.UPDATE_PIECE) {
            int entries = vector.length(field++) / 2;
            for (int entry = 0; entry < entries; entry++) {
                field += hasField(undo, entry, field) ? 1 : 0;
            }
        }
        return undo.hasRowDependencies() && !SupplementalData.isAt(vector, field) ? field + 1 : field;
    }

    /** Returns whether the operation holds row data. Its first value belongs to column {@code start}. */
    boolean read(RowOperation operation, int start, ImageParts into) {
        if (operation.writesPiece()) {
            readPiece(operation, start, into);
        } else if (operation.opcode() == Opcodes.UPDATE_PIECE) {
            readUpdate(operation, start, into);
        } else {
            return false;
        }
        return true;
    }

    private static void readPiece(RowOperation piece, int start, ImageParts into) {
        int count = piece.columnCount();
        if (piece.isCompressedPiece()) {
            into.compressedColumns = Math.max(into.compressedColumns, Math.max(1, start) + count - 1);
            return;
        }
        ChangeVector vector = piece.vector();
        int flags = piece.rowFlags();
        int field = piece.firstDataField();
        for (int position = 0; position < count; position++, field++) {
            put(piece, flags, position, start + position, vector.offset(field, 0), vector.length(field), into);
        }
        boolean first = (flags & RowFlags.FIRST) != 0;
        if (first) {
            into.storedStart = start;
        }
        if ((flags & RowFlags.LAST) == 0 || (start == 0 && !first)) {
            return;
        }
        if (start == 0 && (flags & RowFlags.CLUSTER_MEMBER) != 0) {
            into.storesOnlyKey = true;
        } else {
            into.storedEnd = Math.max(1, start) + count - 1;
        }
    }

    private void readUpdate(RowOperation update, int start, ImageParts into) {
        ChangeVector vector = update.vector();
        int list = update.firstDataField();
        if (vector.length(list) < 2) {
            return;
        }
        int flags = update.rowFlags();
        int firstPosition = vector.u16(list, 0);
        int pieceStart = start - firstPosition;
        if (update.hasPackedValues()) {
            packed.wrap(vector, list + 1);
            for (int position = firstPosition; position < firstPosition + update.changedCount(); position++) {
                int offset = packed.nextValue();
                put(update, flags, position, pieceStart + position, offset, packed.valueLength(), into);
            }
        } else {
            int entries = vector.length(list) / 2;
            for (int entry = 0, field = list + 1; entry < entries; entry++) {
                int position = vector.u16(list, 2 * entry);
                if (hasField(update, entry, field)) {
                    int offset = vector.offset(field, 0);
                    put(update, flags, position, pieceStart + position, offset, vector.length(field++), into);
                } else {
                    put(update, flags, position, pieceStart + position, 0, 0, into);
                }
            }
        }
        if ((flags & RowFlags.LAST) != 0) {
            into.storedEnd = pieceStart + update.columnCount() - 1;
        }
    }

    /** A NULL may have an empty field, or none. */
    private static boolean hasField(RowOperation update, int entry, int field) {
        ChangeVector vector = update.vector();
        return !update.isChangedToNull(entry) || (field <= vector.fieldCount() && vector.length(field) == 0);
    }

    private static void put(
            RowOperation operation, int flags, int position, int column, int offset, int length, ImageParts into) {
        byte[] bytes = operation.vector().bytes();
        int split = (flags & CONTINUATION) == 0 ? 0 : SplitValues.flagsAt(flags, position, operation.columnCount());
        if (split == 0) {
            into.put(column, bytes, offset, length);
            return;
        }
        long next = operation.writesPiece() ? operation.nextPieceAddress() : SplitValues.NO_ADDRESS;
        into.splitValues.add(
                ImageParts.checked(column),
                new SplitValues.Part(split, bytes, offset, length, operation.pieceAddress(), next));
    }
}
