package io.redolent.simulator;

import io.redolent.simulator.UndoSegments.Slot;
import io.redolent.simulator.log.ChangeVector;
import io.redolent.simulator.log.Format;
import io.redolent.simulator.log.Struct;
import io.redolent.simulator.value.Cell;
import java.util.Arrays;
import java.util.List;

/**
 * Redo that hides what happened to a table, so that capture must stop. None of these changes the model. See also
 * {@link TableSpec#encrypted}, {@link TableSpec#encryptedColumn}, {@link DatabaseBuilder#withoutSupplementalLogging},
 * {@link Transaction#parallelServer} and {@link Transaction#prepare}.
 */
public enum Hazard {
    /** Opcode 11.19, which updates several rows of a block. */
    ARRAY_UPDATE,
    /** Opcode 19.2, which only marks blocks invalid. */
    NOLOGGING_LOAD,
    /** Opcode 26.4, the same for the table's first LOB column. */
    NOLOGGING_LOB,
    /** A write to a LOB of the table's first LOB column, with no change to its row. */
    LOB_IN_PLACE,
    /** A direct-path block in hybrid columnar compression. */
    HYBRID_COLUMNAR,
    /** A row vector, with its undo, whose operation no release is known to write. */
    UNKNOWN_OPCODE,
    /** A begin whose XID is all zeros, with an insert into the table. It is a transaction of its own. */
    ZERO_XID;

    void write(Table table, UndoChain undo, Session session) {
        Database database = table.database;
        Format format = database.format;
        Segment segment = table.segmentOf(new Cell[table.storedCount()]);
        int dba = database.space.nextBlocks(8);
        undo.begin();
        switch (this) {
            case ARRAY_UPDATE ->
                undo.change(segment, arrayUpdate(table, segment, dba, 2), arrayUpdate(table, segment, dba, 3), false);
            case NOLOGGING_LOAD ->
                invalidate(undo, 19, 2, segment, format.struct(8).u32(0, dba).u32(4, 8));
            case NOLOGGING_LOB -> {
                Segment pages = table.lobs.values().iterator().next().pages();
                invalidate(
                        undo,
                        26,
                        4,
                        pages,
                        format.struct(12).u8(0, 4).u8(1, 0x20).u32(8, dba));
            }
            case LOB_IN_PLACE -> {
                LobPages log = new LobPages(table, table.lobColumns().get(0), database.space.nextLobId(), undo);
                log.markStart(1);
                log.page(0, dba, new byte[1]);
                if (table.spec.basicFile) {
                    log.index(new int[] {dba}, 1);
                } else {
                    log.headerBlock(dba + 1, new int[] {dba});
                }
                log.markEnd(1);
            }
            case HYBRID_COLUMNAR -> new DirectPath(table, undo).loadColumnar();
            case UNKNOWN_OPCODE -> {
                Op op = Op.of(
                        Op.ROW,
                        29,
                        dba,
                        new RowOps(table).kdo(29, 24, segment, dba).bytes());
                undo.change(segment, op, op, false);
            }
            case ZERO_XID -> {
                UndoChain nameless = new UndoChain(session, new Slot(0, 0, 0), false);
                table.redo.insert(nameless, table.redo.place(table.cells(new Object[] {0})));
            }
        }
    }

    private static void invalidate(UndoChain undo, int layer, int operation, Segment segment, Struct field) {
        undo.write(List.of(ChangeVector.onData(
                layer, operation, segment.headerDba, segment.dataObjectId, List.of(field.bytes()))));
    }

    /** Two rows whose second column gets a one-digit number. */
    private static Op arrayUpdate(Table table, Segment segment, int dba, int digit) {
        Format format = table.database.format;
        RowOps ops = new RowOps(table);
        Struct rows = format.struct(2 * 28);
        for (int slot = 0; slot < 2; slot++) {
            rows.put(
                    28 * slot,
                    ops.kdo(21, 28, segment, dba)
                            .u8(11, 0x81)
                            .u8(16, 0x2c)
                            .u16(20, slot)
                            .u8(22, 2)
                            .u8(23, 1)
                            .bytes());
        }
        byte[] values = {2, (byte) 0xc1, (byte) digit, 2, (byte) 0xc1, (byte) digit};
        byte[] header = ops.kdo(19, 20, segment, dba).u16(16, 2).bytes();
        return Op.of(
                Op.ROW,
                19,
                dba,
                header,
                rows.bytes(),
                format.shorts(1, 1),
                Arrays.copyOf(format.shorts(3, 3), 20),
                values);
    }
}
