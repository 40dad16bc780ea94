package io.redolent.cli.dump;

import io.redolent.decoder.vector.ChangeVector;
import io.redolent.decoder.vector.IndexLeafChange;
import io.redolent.decoder.vector.Opcodes;
import io.redolent.decoder.vector.UndoHeader;

/** Changes to index leaves, with their keys. */
final class IndexDump {
    private final DumpText out;

    IndexDump(DumpText out) {
        this.out = out;
    }

    void redo(ChangeVector vector) {
        switch (vector.opcode()) {
            case Opcodes.INDEX_INSERT -> {
                heading("index redo (kdxlin):  insert leaf row", vector, 1);
                out.field("insert key: ", vector, IndexLeafChange.REDO_FIRST_FIELD);
                out.field("keydata: ", vector, IndexLeafChange.redoDataField(vector));
            }
            case Opcodes.INDEX_DELETE -> heading("index redo (kdxlde):  delete leaf row", vector, 1);
            case Opcodes.INDEX_UPDATE_DATA -> {
                heading("index redo (kdxlup): update keydata", vector, 1);
                out.field("keydata : ", vector, IndexLeafChange.redoDataField(vector));
            }
            default -> {}
        }
    }

    void undo(ChangeVector vector) {
        heading("index undo for leaf key operations", vector, UndoHeader.FIRST_BODY_FIELD);
        out.field("key :", vector, IndexLeafChange.UNDO_KEY_FIELD);
        out.field("keydata/bitmap: ", vector, IndexLeafChange.UNDO_DATA_FIELD);
    }

    private void heading(String text, ChangeVector vector, int transactionField) {
        BlockTransactionDump.append(vector, transactionField, out.text(text).end());
    }
}
