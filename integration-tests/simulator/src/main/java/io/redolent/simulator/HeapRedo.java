package io.redolent.simulator;

import io.redolent.simulator.Pairs.Pair;
import io.redolent.simulator.Segment.Place;
import io.redolent.simulator.value.Cell;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Row changes of a heap table, a partition or a table in a cluster. */
final class HeapRedo implements TableRedo {
    private final Table table;
    private final RowOps ops;
    private final Set<String> clusterKeys = new HashSet<>();

    HeapRedo(Table table) {
        this.table = table;
        this.ops = new RowOps(table);
    }

    @Override
    public RowState place(Cell[] cells) {
        Segment segment = table.segmentOf(cells);
        int first = table.spec.clusterColumns;
        List<Piece> pieces = Piece.cut(cells, first, Piece.storedEnd(cells, first));
        for (int i = pieces.size() - 1; i >= 0; i--) {
            pieces.set(i, pieces.get(i).placedIn(segment));
        }
        // As in Oracle, the rows that fill a block come to be compressed, and the first few are not.
        if (table.spec.compressed && pieces.size() == 1 && pieces.get(0).place().slot() % 8 != 0) {
            pieces.set(0, pieces.get(0).asCompressed());
        }
        return new RowState(cells, segment, pieces);
    }

    @Override
    public void insert(UndoChain undo, RowState row) {
        if (table.spec.clusterColumns > 0) {
            insertClusterKey(undo, row);
        }
        // The supplemental address of an insert is that of the piece written first.
        Pairs pairs = new Pairs(
                table, Pairs.INSERT, row.pieces().get(row.pieces().size() - 1).place());
        for (int i = row.pieces().size() - 1; i >= 0; i--) {
            insertPiece(ops, pairs, row, i);
        }
        logUnstored(pairs.first(), row);
        pairs.write(undo);
    }

    @Override
    public boolean relocates(RowState row, Cell[] cells) {
        return table.segmentOf(cells) != row.segment();
    }

    @Override
    public Updated update(UndoChain undo, RowState row, Cell[] cells, BitSet assigned, boolean move) {
        Pairs pairs = new Pairs(table, Pairs.UPDATE, row.head());
        Updated updated = new HeapUpdate(table, pairs, row, cells, assigned).plan(move);
        BitSet logged = table.logged(assigned);
        table.hidden.logDefaults(pairs, row, logged);
        table.hidden.forgetAmbiguous(updated.told(), pairs, row, logged);
        pairs.write(undo);
        return updated;
    }

    @Override
    public void delete(UndoChain undo, RowState row) {
        Pairs pairs = new Pairs(table, Pairs.DELETE, row.head());
        for (int i = 0; i < row.pieces().size(); i++) {
            deletePiece(ops, pairs, row, i);
        }
        logUnstored(pairs.first(), row);
        table.hidden.logDefaults(pairs, row, table.logged());
        pairs.write(undo);
    }

    static Pair insertPiece(RowOps ops, Pairs pairs, RowState row, int index) {
        Piece piece = row.pieces().get(index);
        Op undo = ops.onSlot(RowOps.DRP, row.segment(), piece.place());
        return pairs.add(row.segment(), piece.place(), undo, ops.whole(RowOps.IRP, row, index))
                .startingAt(-1, start(piece));
    }

    static Pair deletePiece(RowOps ops, Pairs pairs, RowState row, int index) {
        Piece piece = row.pieces().get(index);
        Op redo = ops.onSlot(RowOps.DRP, row.segment(), piece.place());
        return pairs.add(row.segment(), piece.place(), ops.whole(RowOps.IRP, row, index), redo)
                .startingAt(start(piece), -1);
    }

    static int start(Piece piece) {
        return piece.values().length == 0 ? -1 : piece.first();
    }

    /** Whether the row can be one of an array insert or delete. */
    boolean suitsArray(RowState row) {
        return row.pieces().size() == 1 && !table.spec.compressed && table.spec.clusterColumns == 0;
    }

    /** Rows of one block, inserted or deleted by one vector. */
    void array(UndoChain undo, int kind, List<RowState> rows) {
        Op insert = ops.array(RowOps.QMI, rows);
        Op delete = ops.array(RowOps.QMD, rows);
        Place first = rows.get(0).head();
        Pairs pairs = new Pairs(table, kind, first);
        boolean inserts = kind == Pairs.INSERT;
        pairs.add(rows.get(0).segment(), first, inserts ? delete : insert, inserts ? insert : delete)
                .startingAt(0, 0);
        pairs.write(undo);
    }

    void lock(UndoChain undo, RowState row) {
        Pairs pairs = new Pairs(table, Pairs.LOCK, row.head());
        Op lock = ops.onSlot(RowOps.LKR, row.segment(), row.head());
        pairs.add(row.segment(), row.head(), ops.onSlot(RowOps.LKR, row.segment(), row.head()), lock);
        pairs.write(undo);
    }

    /** The values that the row data does not show: a cluster's key, and all those of a compressed row. */
    private void logUnstored(Pair pair, RowState row) {
        boolean compressed = row.pieces().get(0).compressed();
        for (int column = 0; column < (compressed ? row.end() : table.spec.clusterColumns); column++) {
            pair.log(column, row.stored(column));
        }
        if (compressed) {
            pair.compressed(null);
        }
    }

    private void insertClusterKey(UndoChain undo, RowState row) {
        Piece key = Piece.cut(row.cells(), 0, table.spec.clusterColumns).get(0);
        if (clusterKeys.add(Arrays.deepToString(key.values()))) {
            RowState keyRow = new RowState(row.cells(), row.segment(), List.of(key.placedIn(row.segment())));
            Op insert = ops.whole(RowOps.IRP, keyRow, 0);
            insert.fields().get(0)[16] = (byte) 0xac;
            insert.fields().get(0)[44] = 0;
            Pairs pairs = new Pairs(table, Pairs.CLUSTER_KEY, keyRow.head());
            pairs.add(row.segment(), keyRow.head(), ops.onSlot(RowOps.DRP, row.segment(), keyRow.head()), insert);
            pairs.write(undo);
        }
    }
}
