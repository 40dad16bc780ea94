package io.redolent.cli.dump;

import io.redolent.decoder.vector.ChangeVector;
import io.redolent.decoder.vector.Opcodes;
import io.redolent.decoder.vector.PackedColumns;
import io.redolent.decoder.vector.RowOperation;
import io.redolent.decoder.vector.SupplementalData;
import java.util.List;

/** A change to a row piece or its undo: the KDO header, the columns, and what supplemental logging added. */
final class RowDump {
    private static final List<String> NAMES = List.of(
            "0", "IUR", "IRP", "DRP", "LKR", "URP", "ORP", "MFC", "CFA", "CKI", "SKL", "QMI", "QMD", "13", "DSC", "15",
            "LMN", "LLB", "18", "19", "SHK", "21", "CMP");
    private static final List<String> TYPES = List.of("??", "XA", "XR", "CR");
    private static final String ROW_FLAGS = "KCHDFLPN";
    private static final int HEADER_LENGTH = 16;

    private final RowOperation row = new RowOperation();
    private final PackedColumns packed = new PackedColumns();
    private final SupplementalData supplemental = new SupplementalData();
    private final DumpText out;
    private ChangeVector vector = new ChangeVector();
    private int objectId;
    private int field;

    RowDump(DumpText out) {
        this.out = out;
    }

    void append(ChangeVector vector, int objectId) {
        this.vector = vector;
        this.objectId = objectId;
        boolean isUndo = vector.opcode() == Opcodes.UNDO;
        field = isUndo ? 4 : 2;
        BlockTransactionDump.append(vector, field - 1, out);
        if (vector.length(field) < HEADER_LENGTH) {
            return;
        }
        row.wrap(vector);
        header();
        int next = operation();
        if (isUndo && next > 0) {
            supplemental(row.hasRowDependencies() && !SupplementalData.isAt(vector, next) ? next + 1 : next);
        }
    }

    private void header() {
        int code = row.opcode() & 0xff;
        out.text("KDO Op code: ").text(code < NAMES.size() ? NAMES.get(code) : Integer.toString(code));
        out.text(row.hasRowDependencies() ? " row dependencies Enabled" : " row dependencies Disabled")
                .end();
        out.text("  xtype: ")
                .text(TYPES.get(vector.u8(field, 11) & 0x03))
                .text(row.hasPackedValues() ? "xtype KDO_KDOM2" : "");
        out.word(" flags: ", vector.u8(field, 11) & 0xfc).word("  bdba: ", row.block());
        out.word("  hdba: ", vector.i32(field, 4)).end();
        out.decimal("itli: ", vector.u8(field, 12)).decimal("  ispac: ", vector.u8(field, 13));
        out.decimal("  maxfr: ", vector.u16(field, 8)).end();
    }

    /** Returns the field after the row data, or 0 if the layout is not known. */
    private int operation() {
        int data = row.firstDataField();
        switch (row.opcode()) {
            case Opcodes.INSERT_PIECE, Opcodes.OVERWRITE_PIECE -> {
                return piece(data);
            }
            case Opcodes.UPDATE_PIECE -> {
                return update(data);
            }
            case Opcodes.INSERT_ROWS -> {
                return insertedRows(data);
            }
            case Opcodes.DELETE_ROWS -> deletedRows();
            case Opcodes.DELETE_PIECE -> slot(18).end();
            case Opcodes.LOCK_PIECE ->
                slot(18).decimal(" to: ", vector.u8(field, 19)).end();
            case Opcodes.CHANGE_NEXT_PIECE ->
                slot(27).end()
                        .word("nrid: ", vector.i32(field, 16))
                        .hex(".", vector.u16(field, 20), 1)
                        .end();
            case Opcodes.SUPPLEMENTAL_ONLY -> {}
            default -> {
                return 0;
            }
        }
        return data;
    }

    private DumpText slot(int tableNumberAt) {
        out.decimal("tabn: ", vector.u8(field, tableNumberAt));
        return out.decimal(" slot: ", row.slot()).hex("(0x", row.slot(), 1).text(")");
    }

    private int piece(int data) {
        slot(44).decimal(" size/delt: ", vector.u16(field, 40)).end();
        pieceHeader(row.rowFlags(), vector.u8(field, 17), row.columnCount());
        if (row.isCompressedPiece()) {
            out.field("compressed row: ", vector, data);
            return data + 1;
        }
        for (int i = 0; i < row.columnCount(); i++) {
            column("col ", i, data + i);
        }
        return data + row.columnCount();
    }

    private void pieceHeader(int flags, int lock, int columns) {
        out.flags("fb: ", flags, ROW_FLAGS)
                .hex(" lb: 0x", lock, 1)
                .decimal("  cc: ", columns)
                .end();
    }

    private int update(int list) {
        slot(19).hex(" flag: 0x", row.rowFlags(), 2).decimal(" lock: ", vector.u8(field, 17));
        out.decimal(" ckix: ", vector.u8(field, 18)).end().decimal("ncol: ", row.columnCount());
        out.decimal(" nnew: ", row.changedCount())
                .decimal(" size: ", (short) vector.u16(field, 24))
                .end();
        if (row.hasPackedValues()) {
            packed.wrap(vector, list + 1);
            packedColumns(vector.u16(list, 0), row.changedCount());
            return list + 2;
        }
        int next = list + 1;
        for (int entry = 0; entry < vector.length(list) / 2; entry++) {
            // NULLs at the end of the list may have no fields.
            boolean hasField = !row.isChangedToNull(entry) || vector.length(next) == 0;
            column("col ", vector.u16(list, 2 * entry), hasField ? next++ : Integer.MAX_VALUE);
        }
        return next;
    }

    private int insertedRows(int lengths) {
        arrayHeader();
        packed.wrap(vector, lengths + 1);
        for (int i = 0; i < row.rowCount(); i++) {
            out.decimal("slot[", i).decimal("]: ", row.rowSlot(i)).end();
            int flags = packed.nextByte();
            int lock = packed.nextByte();
            int columns = packed.nextByte();
            pieceHeader(flags, lock, columns);
            packed.skip(row.hasRowDependencies() ? vector.rowScnLength() : 0);
            packedColumns(0, columns);
        }
        return lengths + 2;
    }

    private void deletedRows() {
        arrayHeader();
        for (int i = 0; i < row.rowCount(); i++) {
            out.decimal("slot[", i).decimal("]: ", row.rowSlot(i)).end();
        }
    }

    private void arrayHeader() {
        out.decimal("tabn: ", vector.u8(field, 16)).decimal(" lock: ", vector.u8(field, 17));
        out.decimal(" nrow: ", row.rowCount()).end();
    }

    private void packedColumns(int first, int count) {
        for (int i = 0; i < count; i++) {
            int at = packed.nextValue();
            out.column("col ", first + i, objectId, packed.bytes(), at, packed.valueLength());
        }
    }

    private void supplemental(int header) {
        if (!SupplementalData.isAt(vector, header)) {
            return;
        }
        supplemental.wrap(vector, header);
        out.decimal("LOGMINER DATA: kind: ", supplemental.kind()).decimal(" objv#: ", supplemental.objectVersion());
        out.decimal(" segcol# in undo: ", supplemental.undoStartColumn());
        out.decimal(" segcol# in redo: ", supplemental.redoStartColumn()).end();
        for (int i = 0; i < supplemental.columnCount(); i++) {
            column("supplemental segcol ", supplemental.columnNumber(i), supplemental.valueField(i));
        }
    }

    private void column(String label, int number, int valueField) {
        int length = vector.length(valueField);
        out.column(
                label, number, objectId, vector.bytes(), length == 0 ? 0 : vector.offset(valueField, length), length);
    }
}
