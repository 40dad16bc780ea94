package io.redolent.simulator;

import io.redolent.simulator.log.ChangeVector;
import io.redolent.simulator.log.Format;
import io.redolent.simulator.log.Struct;
import io.redolent.simulator.value.Cell;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Logs rows as a direct-path load does: in whole blocks, with no row vectors and no undo. */
final class DirectPath {
    private static final int IMAGE = Space.BLOCK_SIZE - 24;
    private static final int ITL_ENTRIES = 3;
    private static final int DATA_HEADER = 24 + 24 * ITL_ENTRIES + 8;

    private final Table table;
    private final Format format;
    private final UndoChain undo;

    DirectPath(Table table, UndoChain undo) {
        this.table = table;
        this.format = table.database.format;
        this.undo = undo;
    }

    /** Returns the rows in the order of the log, which is block by block. */
    List<RowState> load(List<Cell[]> rows) {
        undo.begin();
        closeBlocks();
        Map<Integer, List<RowState>> blocks = new LinkedHashMap<>();
        for (Cell[] cells : rows) {
            RowState row = table.redo.place(cells);
            if (row.pieces().size() > 1
                    || table.spec.compressed
                    || table.spec.indexOrganised
                    || table.spec.clusterColumns > 0) {
                throw new IllegalArgumentException("Only plain rows of one piece can be loaded into " + table);
            }
            blocks.computeIfAbsent(row.head().dba(), dba -> new ArrayList<>()).add(row);
        }
        closeBlocks();
        blocks.forEach((dba, block) -> write(block.get(0).segment(), dba, image(block)));
        return blocks.values().stream().flatMap(List::stream).toList();
    }

    /** A block whose data header says that it is compressed, and whose one row is a compression unit. */
    void loadColumnar() {
        undo.begin();
        Segment segment = table.segmentOf(new Cell[table.storedCount()]);
        byte[] unit = new byte[2000];
        table.database.random.nextBytes(unit);
        Struct image = header(segment, 1).u8(DATA_HEADER, 0x40).put(IMAGE - unit.length, unit);
        write(
                segment,
                table.database.space.nextBlocks(1),
                image.u16(DATA_HEADER + 26, IMAGE - unit.length - DATA_HEADER));
    }

    /** An index's block, in a new segment. */
    void buildIndex() {
        undo.begin();
        Space space = table.database.space;
        Segment index = new Segment(space, space.nextObjectId(), space.nextObjectId());
        write(index, space.nextBlocks(1), header(index, 0).u8(0, 2));
    }

    private void closeBlocks() {
        table.segment.closeBlock();
        table.partitions.forEach(Segment::closeBlock);
    }

    private Struct image(List<RowState> rows) {
        RowOps ops = new RowOps(table);
        Struct image = header(rows.get(0).segment(), rows.size());
        int at = IMAGE;
        for (int slot = 0; slot < rows.size(); slot++) {
            byte[] row = ops.packedRow(rows.get(slot), 0);
            at -= row.length;
            image.put(at, row).u16(DATA_HEADER + 18 + 2 * slot, at - DATA_HEADER);
        }
        return image.u16(DATA_HEADER + 8, at - DATA_HEADER);
    }

    private Struct header(Segment segment, int rows) {
        return format.struct(IMAGE)
                .u8(0, 1)
                .u32(4, segment.dataObjectId)
                .scn(8, table.database.scn())
                .u16(16, ITL_ENTRIES)
                .u8(18, 0x32)
                .u8(DATA_HEADER + 1, 1)
                .u16(DATA_HEADER + 2, rows)
                .u16(DATA_HEADER + 4, 0xffff)
                .u16(DATA_HEADER + 6, 18 + 2 * rows)
                .u16(DATA_HEADER + 16, rows);
    }

    /** The transaction is named either by a 24.6 in the same record, or by the block's first ITL entry. */
    private void write(Segment segment, int dba, Struct image) {
        List<ChangeVector> vectors = new ArrayList<>();
        vectors.add(ChangeVector.onData(19, 1, dba, segment.dataObjectId, List.of(image.bytes(), new byte[] {6})));
        if (table.database.random.nextBoolean()) {
            undo.xid.put(image, 24);
        } else {
            image.u16(24, 0xffff);
            Struct owner =
                    undo.xid.put(format.struct(16), 8).u32(0, segment.objectId).u16(4, table.objectVersion);
            vectors.add(ChangeVector.marker(24, 6, List.of(owner.bytes())));
        }
        undo.write(vectors);
    }
}
