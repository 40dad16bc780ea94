package io.redolent.cli.dump;

import io.redolent.cli.terminal.Terminal;
import io.redolent.decoder.vector.ChangeVector;
import io.redolent.decoder.vector.DdlMarker;
import io.redolent.decoder.vector.Opcodes;
import io.redolent.decoder.vector.SessionMarker;
import io.redolent.decoder.vector.TransactionControl;
import io.redolent.decoder.vector.UndoHeader;
import java.nio.charset.StandardCharsets;

/** The vectors of undo segments, and the markers of sessions and DDL. */
final class TransactionDump {
    private static final int BEGINS_TRANSACTION = 0x0008;

    private final UndoHeader header = new UndoHeader();
    private final DumpText out;
    private final RowDump rows;
    private final IndexDump indexes;

    TransactionDump(DumpText out, RowDump rows, IndexDump indexes) {
        this.out = out;
        this.rows = rows;
        this.indexes = indexes;
    }

    void append(ChangeVector vector) {
        switch (vector.opcode()) {
            case Opcodes.BEGIN -> begin(vector);
            case Opcodes.END -> end(vector);
            case Opcodes.UNDO -> undo(vector);
            case Opcodes.UNDO_APPLIED, Opcodes.FIRST_UNDO_APPLIED -> undoHeader(vector, 1);
            case Opcodes.SESSION, Opcodes.SESSION_AGAIN -> session(vector);
            case Opcodes.DDL -> ddl(vector);
            default -> {}
        }
    }

    private void begin(ChangeVector vector) {
        out.hex("ktudh redo: slt: 0x", vector.u16(1, 0), 4).word(" sqn: ", vector.i32(1, 4));
        out.hex(" flg: 0x", vector.u16(1, 16), 4).end().undoAddress("            uba: ", vector, 1, 8);
        out.xid("    pxid:  ", TransactionControl.parentXid(vector)).end();
    }

    private void end(ChangeVector vector) {
        out.hex("ktucm redo: slt: 0x", vector.u16(1, 0), 4).word(" sqn: ", vector.i32(1, 4));
        out.decimal(" srt: ", vector.u16(1, 8)).unsigned(" sta: ", vector.i32(1, 12));
        out.hex(" flg: 0x", vector.u8(1, 16), 1).end();
        if (TransactionControl.isRollback(vector)) {
            out.text("rolled back transaction").end();
        }
    }

    private void undo(ChangeVector vector) {
        out.decimal("ktudb redo: siz: ", vector.u16(1, 0)).decimal(" spc: ", vector.u16(1, 2));
        out.hex(" flg: 0x", vector.u16(1, 4), 4).hex(" seq: 0x", vector.u16(1, 16), 4);
        out.hex(" rec: 0x", vector.u8(1, 18), 2)
                .end()
                .xid("            xid:  ", vector.xid(1, 8))
                .end();
        undoHeader(vector, 2);
        if (header.isHead() || header.awaitsHead()) {
            // A part's fields mean nothing until the parts are joined.
            out.text("Multi-block undo - " + (header.isHead() ? "HEAD" : "MID or TAIL"))
                    .end();
        } else if (header.undoOpcode() == Opcodes.UNDO_OF_ROW) {
            out.text("KDO undo record:").end();
            rows.append(vector, header.objectId());
        } else if (header.undoOpcode() == Opcodes.UNDO_OF_INDEX_LEAF) {
            indexes.undo(vector);
        }
    }

    private void undoHeader(ChangeVector vector, int field) {
        header.wrap(vector);
        int flags = vector.u16(field, 20);
        out.text((flags & BEGINS_TRANSACTION) != 0 ? "ktubl" : "ktubu").decimal(" redo: slt: ", vector.u8(field, 18));
        out.hex(" flg: 0x", flags, 4).word(" prev dba:  ", vector.i32(field, 12));
        out.decimal(" rci: ", vector.u8(field, 19)).text(" opc: " + Opcodes.name(header.undoOpcode()));
        out.unsigned(" [objn: ", header.objectId()).unsigned(" objd: ", header.dataObjectId());
        out.unsigned(" tsn: ", vector.i32(field, 8)).text("]").end();
    }

    private void session(ChangeVector vector) {
        out.unsigned("session number   = ", SessionMarker.sessionNumber(vector)).end();
        out.decimal("serial  number   = ", SessionMarker.serialNumber(vector)).end();
        attribute("login   username = ", vector, SessionMarker.userField(vector));
        if (vector.opcode() == Opcodes.SESSION) {
            attribute("OS username      = ", vector, 5);
            attribute("Machine name     = ", vector, 6);
            attribute("OS program name  = ", vector, 9);
        }
        attribute("Client Id = ", vector, SessionMarker.clientIdField(vector));
    }

    private void attribute(String label, ChangeVector vector, int field) {
        int length = vector.length(field);
        if (length > 0) {
            String text = new String(vector.bytes(), vector.offset(field, length), length, StandardCharsets.UTF_8);
            out.text(label).text(Terminal.printable(text)).end();
        }
    }

    /** The text is left to {@code mine}, which sees it whole and so can tell whether it holds a password. */
    private void ddl(ChangeVector vector) {
        out.xid("DDL marker: xid:  ", DdlMarker.xid(vector)).decimal(" command: ", DdlMarker.command(vector));
        if (DdlMarker.isStatement(vector) && DdlMarker.isFirstPart(vector)) {
            out.unsigned(" objn: ", DdlMarker.objectId(vector));
        }
        out.end();
    }
}
