package io.redolent.cli.dump;

import io.redolent.decoder.vector.ChangeVector;

/** KTB redo: what a change does to the block's list of interested transactions. */
final class BlockTransactionDump {
    private static final int PADDED = 0x08;

    private BlockTransactionDump() {}

    static void append(ChangeVector vector, int field, DumpText out) {
        if (vector.length(field) < 2) {
            return;
        }
        int operation = vector.u8(field, 0);
        int flags = vector.u8(field, 1);
        int body = (flags & PADDED) != 0 ? 8 : 4;
        out.text("KTB Redo")
                .end()
                .hex("op: 0x", operation, 2)
                .hex("  ver: 0x", flags & 0x03, 2)
                .end();
        switch (operation & 0x0f) {
            case 1 ->
                out.xid("op: F  xid:  ", vector.xid(field, body))
                        .undoAddress("    uba: ", vector, field, body + 8)
                        .end();
            case 2 -> out.undoAddress("op: C  uba: ", vector, field, body).end();
            case 3 -> out.text("op: Z").end();
            case 4 ->
                out.xid("op: L  itl: xid:  ", vector.xid(field, body))
                        .undoAddress(" uba: ", vector, field, body + 8)
                        .end();
            case 5 -> out.text("op: R").end();
            case 6 -> out.text("op: N").end();
            default -> {}
        }
    }
}
