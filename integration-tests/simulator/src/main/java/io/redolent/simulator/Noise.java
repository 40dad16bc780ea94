package io.redolent.simulator;

import io.redolent.simulator.log.ChangeVector;
import io.redolent.simulator.log.Format;
import io.redolent.simulator.value.Type;
import java.util.List;

/** Redo that changes no captured row. */
final class Noise {
    private static final int RECURSIVE = 0x0004;

    private final Database database;
    private final Format format;
    private final Session session;
    private final Table table;

    Noise(Database database) {
        this.database = database;
        this.format = database.format;
        this.session = database.session("SYS", "");
        this.session.flags = RECURSIVE;
        this.table = database.table("HISTORY$")
                .column("ID", Type.NUMBER)
                .column("NOTE", Type.varchar2(30))
                .unlisted()
                .create();
    }

    void write() {
        List<Table> tables = database.tables;
        Segment segment = (tables.isEmpty() ? table : tables.get(database.random.nextInt(tables.size()))).segment;
        switch (database.random.nextInt(8)) {
            case 0 -> write(segment, 13, 22, junk(20), junk(16));
            case 1 -> database.log.writeInvalid(0, List.of(ChangeVector.marker(23, 1, List.of(junk(8), junk(48)))));
            case 2 -> recursiveTransaction();
            default ->
                write(
                        segment,
                        4,
                        1,
                        format.struct(12).scn(0, database.scn()).u8(9, 1).bytes(),
                        junk(8));
        }
    }

    private void write(Segment segment, int layer, int operation, byte[]... fields) {
        ChangeVector vector =
                ChangeVector.onData(layer, operation, segment.headerDba, segment.dataObjectId, List.of(fields));
        database.log.write(database.container(), List.of(vector));
    }

    private void recursiveTransaction() {
        UndoChain undo = new UndoChain(session, false);
        table.redo.insert(undo, table.redo.place(table.cells(new Object[] {database.scn(), "extent added"})));
        undo.end(true, false);
    }

    private byte[] junk(int size) {
        byte[] bytes = new byte[size];
        database.random.nextBytes(bytes);
        return bytes;
    }
}
