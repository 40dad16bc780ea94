package io.redolent.simulator;

import io.redolent.simulator.Pairs.Pair;
import io.redolent.simulator.Segment.Place;
import io.redolent.simulator.log.Format;
import io.redolent.simulator.log.Struct;
import io.redolent.simulator.value.Cell;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Row changes of an index-organised table. Piece 0 is the non-key part in the index, and piece 1 the overflow. */
final class IotRedo implements TableRedo {
    private static final int REPLACE_NON_KEY = 30;
    private static final int UPDATE_NON_KEY = 35;
    private static final Place NO_ADDRESS = new Place(0, 0);

    private final Table table;
    private final Format format;
    private final Segment index;
    private final RowOps rowOps;
    private final IndexOps indexOps;
    private final int keyCount;

    IotRedo(Table table) {
        this.table = table;
        this.format = table.database.format;
        this.index = Objects.requireNonNull(table.index, "An index-organised table needs a primary key");
        this.rowOps = new RowOps(table);
        this.indexOps = new IndexOps(format, index);
        this.keyCount = table.key().size();
    }

    @Override
    public RowState place(Cell[] cells) {
        return layOut(cells, null);
    }

    @Override
    public boolean relocates(RowState row, Cell[] cells) {
        return !Arrays.equals(key(row), key(new RowState(cells, row.segment(), row.pieces())));
    }

    @Override
    public void insert(UndoChain undo, RowState row) {
        Pairs pairs = new Pairs(table, Pairs.INSERT, NO_ADDRESS);
        if (overflows(row)) {
            HeapRedo.insertPiece(rowOps, pairs, row, 1);
        }
        byte[] data = rowOps.packedRow(row, 0);
        Op insert = indexOps.redo(IndexOps.INSERT, key(row).length + data.length, key(row), data);
        inIndex(pairs, indexOps.undo(IndexOps.PURGE, 20, key(row)), insert);
        pairs.write(undo);
    }

    @Override
    public void delete(UndoChain undo, RowState row) {
        Pairs pairs = new Pairs(table, Pairs.DELETE, NO_ADDRESS);
        Op restore = indexOps.undo(IndexOps.RESTORE, 20, key(row), rowOps.packedRow(row, 0));
        inIndex(pairs, restore, indexOps.redo(IndexOps.DELETE, 0));
        if (overflows(row)) {
            HeapRedo.deletePiece(rowOps, pairs, row, 1);
        }
        pairs.write(undo);
    }

    @Override
    public Updated update(UndoChain undo, RowState row, Cell[] cells, BitSet assigned, boolean move) {
        RowState result = layOut(cells, overflows(row) ? row.pieces().get(1).place() : null);
        Pairs pairs = new Pairs(table, Pairs.UPDATE, NO_ADDRESS);
        BitSet told = new BitSet();
        Pair last = null;
        if (overflows(result) && !overflows(row)) {
            HeapRedo.insertPiece(rowOps, pairs, result, 1);
            told.set(keyCount, result.end());
        }
        if (!overflows(row) || assigned.nextSetBit(0) < row.pieces().get(0).end()) {
            last = updateIndex(pairs, row, result, assigned, told);
        }
        if (overflows(row)
                && (last == null || assigned.length() > row.pieces().get(0).end())) {
            last = updateOverflow(pairs, row, result, told);
        }
        supplement(Objects.requireNonNull(last), row, told);
        pairs.write(undo);
        return new Updated(result, told);
    }

    private RowState layOut(Cell[] cells, @Nullable Place overflowPlace) {
        int end = Piece.storedEnd(cells, keyCount);
        int boundary = keyCount + table.spec.overflowAfter;
        if (table.overflow == null || (end <= boundary && overflowPlace == null)) {
            return new RowState(cells, index, List.of(onePiece(cells, keyCount, end)));
        }
        Piece rest = onePiece(cells, boundary, Math.max(end, boundary + 1));
        rest = overflowPlace == null ? rest.placedIn(table.overflow) : rest.at(overflowPlace);
        return new RowState(cells, table.overflow, List.of(onePiece(cells, keyCount, boundary), rest));
    }

    private static Piece onePiece(Cell[] cells, int from, int to) {
        List<Piece> pieces = Piece.cut(cells, from, to);
        if (pieces.size() > 1) {
            throw new IllegalArgumentException("Each part of an index-organised row must fit in one piece");
        }
        return pieces.get(0);
    }

    private Pair updateIndex(Pairs pairs, RowState row, RowState result, BitSet assigned, BitSet told) {
        int end = row.pieces().get(0).end();
        int[] positions = assigned.get(keyCount, end).stream().toArray();
        boolean sameShape = end == result.pieces().get(0).end() && overflows(row) == overflows(result);
        told.set(0, keyCount);
        if (!sameShape || positions.length == 0) {
            told.set(keyCount, Math.max(end, result.pieces().get(0).end()));
            byte[] data = rowOps.packedRow(result, 0);
            Op undo = indexOps.undo(REPLACE_NON_KEY, 20, key(row), rowOps.packedRow(row, 0));
            return inIndex(pairs, undo, indexOps.redo(REPLACE_NON_KEY, data.length, data));
        }
        Arrays.stream(positions).forEach(position -> told.set(keyCount + position));
        int bitmap = (positions.length + 7) / 8;
        Op undo = indexOps.undo(UPDATE_NON_KEY, 28 + bitmap, key(row));
        Op redo = Op.of(
                Op.INDEX,
                UPDATE_NON_KEY,
                undo.dba(),
                format.struct(12 + bitmap).u8(0, 2).bytes());
        addColumns(undo, 20, row, positions);
        addColumns(redo, 6, result, positions);
        return inIndex(pairs, undo, redo);
    }

    /** The counts and null bitmap in the operation's first field, then the positions and the values. */
    private void addColumns(Op op, int at, RowState row, int[] positions) {
        byte[][] stored = row.pieces().get(0).values();
        byte[][] values = Arrays.stream(positions).mapToObj(p -> stored[p]).toArray(byte[][]::new);
        Struct header =
                format.struct(op.fields().get(0).length).put(0, op.fields().get(0));
        RowOps.nullBitmap(header.u8(at, 2).u8(at + 1, stored.length).u8(at + 2, values.length), at + 6, values);
        op.fields().set(0, header.bytes());
        op.fields().add(format.shorts(positions));
        Collections.addAll(op.fields(), values);
    }

    private Pair updateOverflow(Pairs pairs, RowState row, RowState result, BitSet told) {
        Piece piece = row.pieces().get(1);
        told.set(piece.first(), Math.max(row.end(), result.end()));
        boolean sameShape = row.end() == result.end();
        int[] positions = IntStream.range(0, piece.values().length).toArray();
        Op undo = sameShape ? rowOps.update(row, 1, positions, false) : rowOps.whole(RowOps.ORP, row, 1);
        Op redo = sameShape ? rowOps.update(result, 1, positions, false) : rowOps.whole(RowOps.ORP, result, 1);
        return pairs.add(row.segment(), piece.place(), undo, redo).startingAt(piece.first(), piece.first());
    }

    private void supplement(Pair pair, RowState row, BitSet told) {
        for (int column = 0; column < row.end(); column++) {
            if ((column < keyCount || table.logged().get(column)) && !told.get(column)) {
                pair.log(column, row.stored(column));
                told.set(column);
            }
        }
        if (table.logsAllColumns() && row.end() < table.storedCount()) {
            pair.markEnd(row.end());
            told.set(row.end(), table.storedCount());
        }
    }

    private Pair inIndex(Pairs pairs, Op undo, Op redo) {
        return pairs.add(index, NO_ADDRESS, undo, redo).startingAt(0, keyCount);
    }

    private byte[] key(RowState row) {
        return IndexOps.keyOf(table, row);
    }

    private static boolean overflows(RowState row) {
        return row.pieces().size() > 1;
    }
}
