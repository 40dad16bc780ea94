package io.redolent.decoder.row;

import io.redolent.decoder.vector.ChangeVector;
import io.redolent.decoder.vector.IndexLeafChange;
import io.redolent.decoder.vector.Opcodes;
import io.redolent.decoder.vector.PackedColumns;
import io.redolent.decoder.vector.RowFlags;
import io.redolent.decoder.vector.UndecodableException;

/** Reads the rows of an index-organised table: the key is its first columns, and the data a packed row of the rest. */
final class IndexRows {
    private static final int OVERFLOW_POINTER = 6;

    private final PackedColumns packed = new PackedColumns();

    /** The field after the undo's row data. */
    static int supplementalField(ChangeVector undo, int redoOpcode) {
        int field = IndexLeafChange.UNDO_DATA_FIELD;
        if (redoOpcode == Opcodes.INDEX_UPDATE_NON_KEY) {
            int entries = undo.length(field++) / 2;
            for (int entry = 0; entry < entries; entry++) {
                field += hasField(undo, entry, field) ? 1 : 0;
            }
            return field;
        }
        return redoOpcode == Opcodes.INDEX_INSERT ? field : field + 1;
    }

    void read(ChangeVector undo, ChangeVector redo, RowLayout layout, ImageParts before, ImageParts after) {
        if (IndexLeafChange.hasSeveralKeys(redo)) {
            throw new UndecodableException("an array change to an index-organised table cannot be decoded");
        }
        int opcode = redo.opcode();
        int keyColumns = readKey(undo, opcode == Opcodes.INDEX_INSERT ? after : before);
        if (layout.storedColumns() > 0 && keyColumns != layout.indexKeyColumns()) {
            throw new UndecodableException("an index-organised row has " + keyColumns
                    + " key columns, and the dictionary says " + layout.indexKeyColumns());
        }
        if (opcode == Opcodes.INDEX_UPDATE_NON_KEY) {
            readChanged(undo, IndexLeafChange.UNDO_DATA_FIELD, keyColumns, before);
            readChanged(redo, IndexLeafChange.REDO_FIRST_FIELD, keyColumns, after);
            return;
        }
        if (opcode != Opcodes.INDEX_INSERT) {
            readNonKey(undo, IndexLeafChange.UNDO_DATA_FIELD, keyColumns, before);
        }
        if (opcode != Opcodes.INDEX_DELETE) {
            readNonKey(redo, IndexLeafChange.redoDataField(redo), keyColumns, after);
        }
    }

    private int readKey(ChangeVector undo, ImageParts into) {
        packed.wrap(undo, IndexLeafChange.UNDO_KEY_FIELD);
        int column = 0;
        while (packed.hasMore()) {
            int offset = packed.nextKeyValue();
            into.put(++column, undo.bytes(), offset, packed.valueLength());
        }
        return column;
    }

    private void readNonKey(ChangeVector vector, int field, int keyColumns, ImageParts into) {
        if (vector.length(field) == 0) {
            into.storedEnd = keyColumns;
            return;
        }
        int flags = packed.wrap(vector, field).nextByte();
        packed.skip(1);
        int count = packed.nextByte();
        if ((flags & RowFlags.LAST) != 0) {
            into.storedEnd = keyColumns + count;
        } else {
            packed.skip(OVERFLOW_POINTER);
        }
        if ((flags & (RowFlags.CONTINUED_IN_NEXT | RowFlags.CONTINUES_PREVIOUS)) != 0) {
            throw new UndecodableException("a value is split between an index-organised row and its overflow");
        }
        for (int position = 1; position <= count; position++) {
            int offset = packed.nextValue();
            into.put(keyColumns + position, vector.bytes(), offset, packed.valueLength());
        }
    }

    private static void readChanged(ChangeVector vector, int list, int keyColumns, ImageParts into) {
        int entries = vector.length(list) / 2;
        for (int entry = 0, field = list + 1; entry < entries; entry++) {
            int column = keyColumns + 1 + vector.u16(list, 2 * entry);
            if (hasField(vector, entry, field)) {
                into.put(column, vector, field++);
            } else {
                into.put(column, vector.bytes(), 0, 0);
            }
        }
    }

    private static boolean hasField(ChangeVector vector, int entry, int field) {
        return !IndexLeafChange.isChangedToNull(vector, entry)
                || (field <= vector.fieldCount() && vector.length(field) == 0);
    }
}
