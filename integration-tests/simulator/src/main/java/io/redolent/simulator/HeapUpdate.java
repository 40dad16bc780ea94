package io.redolent.simulator;

import io.redolent.simulator.Pairs.Pair;
import io.redolent.simulator.TableRedo.Updated;
import io.redolent.simulator.value.Cell;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Plans the pairs of one update, piece by piece. Pieces are changed in place while they still fit; otherwise the run of
 * them that the update touches is written anew. Untouched pieces give only their supplemental columns.
 */
final class HeapUpdate {
    private final Table table;
    private final RowOps ops;
    private final Pairs pairs;
    private final RowState old;
    private final List<Piece> pieces;
    private final Cell[] cells;
    private final BitSet assigned;
    private final BitSet logged;
    private final BitSet told = new BitSet();
    private final int last;
    private boolean undoShowsEnd;

    HeapUpdate(Table table, Pairs pairs, RowState old, Cell[] cells, BitSet assigned) {
        this.table = table;
        this.ops = new RowOps(table);
        this.pairs = pairs;
        this.old = old;
        this.pieces = old.pieces();
        this.cells = cells;
        this.assigned = assigned;
        this.logged = table.logged(assigned);
        this.last = pieces.size() - 1;
    }

    Updated plan(boolean move) {
        int from = pieceOf(assigned.nextSetBit(0));
        int to = pieceOf(assigned.length() - 1);
        while (pieces.get(from).isContinued()) {
            from--;
        }
        while (pieces.get(to).continues()) {
            to++;
        }
        RowState inPlace = move ? null : changedInPlace();
        if (inPlace != null) {
            for (int i = 0; i <= last; i++) {
                updateInPlace(inPlace, i);
            }
            return new Updated(inPlace, told);
        }
        IntStream.range(0, from).forEach(this::leave);
        if (from == 0 && table.spec.clusterColumns > 0) {
            logClusterKey(untouched(pieces.get(0)));
        }
        RowState result = move && from == to && rewritten(from, to).size() == 1 ? move(from) : rewrite(from, to);
        IntStream.rangeClosed(to + 1, last).forEach(this::leave);
        for (Column column : table.columns()) {
            // Its guard bit tells that the default has become NULL, though neither piece stores it.
            if (assigned.get(column.segment()) && column.takesDefault(old.cells())) {
                told.set(column.segment());
            }
        }
        return new Updated(result, told);
    }

    /** The first piece that holds the column; the last piece for one past the row's end. */
    private int pieceOf(int column) {
        int index = 0;
        while (index < last && column >= pieces.get(index).end()) {
            index++;
        }
        return index;
    }

    /** The columns of the piece that the statement sets. */
    private BitSet assignedIn(int index) {
        Piece piece = pieces.get(index);
        return assigned.get(piece.first(), index == last ? cells.length : piece.end());
    }

    /** Where the row ends afterwards. A later piece keeps at least one column. */
    private int newEnd(int from) {
        return Piece.storedEnd(cells, Math.min(pieces.get(from).first() + (from > 0 ? 1 : 0), cells.length));
    }

    private @Nullable RowState changedInPlace() {
        List<Piece> changed = new ArrayList<>(pieces);
        for (int i = 0; i <= last; i++) {
            Piece piece = pieces.get(i);
            BitSet set = assignedIn(i);
            if (set.isEmpty()) {
                continue;
            }
            byte[][] values = new byte[(i == last ? newEnd(i) : piece.end()) - piece.first()][];
            Arrays.setAll(
                    values, p -> cells[piece.first() + p] == null ? RowState.NULL : cells[piece.first() + p].stored());
            changed.set(i, piece.with(values));
            if (piece.split() != 0
                    || piece.compressed()
                    || set.length() > Piece.MOST_COLUMNS
                    || !changed.get(i).fits()) {
                return null;
            }
        }
        return new RowState(cells, old.segment(), changed);
    }

    private void updateInPlace(RowState result, int index) {
        BitSet set = assignedIn(index);
        if (set.isEmpty()) {
            leave(index);
            return;
        }
        Piece piece = pieces.get(index);
        int oldCount = piece.values().length;
        int newCount = result.pieces().get(index).values().length;
        // The undo leaves out columns past the old end, and lists the NULLs that were trimmed off.
        BitSet restored = set.get(0, oldCount);
        restored.set(Math.min(newCount, oldCount), oldCount);
        int[] undone = restored.stream().toArray();
        int[] redone = set.stream().toArray();
        boolean packed = table.database.has(Shape.KDOM2)
                && Arrays.equals(undone, redone)
                && set.length() - redone[0] == redone.length
                && table.database.random.nextBoolean();
        Op undo = ops.update(old, index, undone, packed);
        Pair pair = pairs.add(old.segment(), piece.place(), undo, ops.update(result, index, redone, packed))
                .startingAt(undone.length == 0 ? -1 : piece.first() + undone[0], piece.first() + redone[0]);
        for (int position : undone) {
            told.set(piece.first() + position);
        }
        undoShowsEnd = index == last && undone.length > 0;
        supplement(pair, index, index);
        told.or(assigned);
    }

    /** An untouched piece is in the change only if it has something to log. */
    private void leave(int index) {
        Piece piece = pieces.get(index);
        int next = logged.nextSetBit(piece.first());
        boolean logs = piece.values().length > 0 && next >= 0 && (next < piece.end() || index == last);
        if (logs || (index == 0 && table.spec.clusterColumns > 0) || (index == last && marksEnd())) {
            supplement(untouched(piece), index, index);
        }
    }

    private Pair untouched(Piece piece) {
        Op undo = ops.nothing(old.segment(), piece.place());
        return pairs.add(old.segment(), piece.place(), undo, ops.nothing(old.segment(), piece.place()));
    }

    private void logClusterKey(Pair pair) {
        if (table.spec.clusterColumns > 0 && !told.get(0)) {
            IntStream.range(0, table.spec.clusterColumns).forEach(column -> pair.log(column, old.stored(column)));
            told.set(0, table.spec.clusterColumns);
        }
    }

    private List<Piece> rewritten(int from, int to) {
        int end = pieces.get(to).end();
        if (to == last) {
            end = pieces.get(to).compressed() ? Piece.storedEnd(cells, end) : newEnd(from);
        }
        return Piece.cut(cells, pieces.get(from).first(), end);
    }

    /** New pieces are inserted, last first; the first of the run is overwritten; its other old pieces are deleted. */
    private RowState rewrite(int from, int to) {
        List<Piece> run = rewritten(from, to);
        for (int i = run.size() - 1; i > 0; i--) {
            run.set(i, run.get(i).placedIn(old.segment()));
        }
        run.set(0, run.get(0).at(pieces.get(from).place()));
        RowState result = replaced(from, to, run);
        for (int i = run.size() - 1; i > 0; i--) {
            HeapRedo.insertPiece(ops, pairs, result, from + i);
        }
        supplement(overwrite(result, from), from, to);
        for (int i = from + 1; i <= to; i++) {
            HeapRedo.deletePiece(ops, pairs, old, i);
        }
        return result;
    }

    private RowState move(int index) {
        Piece content = rewritten(index, index).get(0);
        Piece head = pieces.get(0);
        if (index == 1 && head.values().length == 0 && table.database.random.nextBoolean()) {
            RowState returned = replaced(0, 1, List.of(content.at(head.place())));
            supplement(overwrite(returned, 0), 1, 1);
            HeapRedo.deletePiece(ops, pairs, old, 1);
            return returned;
        }
        if (content.values().length == 0) {
            return rewrite(index, index);
        }
        old.segment().closeBlock();
        Piece moved = content.placedIn(old.segment());
        if (index == 0) {
            RowState migrated = replaced(0, 0, List.of(head.with(new byte[0][]), moved));
            HeapRedo.insertPiece(ops, pairs, migrated, 1);
            supplement(overwrite(migrated, 0), 0, 0);
            return migrated;
        }
        RowState result = replaced(index, index, List.of(moved));
        HeapRedo.insertPiece(ops, pairs, result, index);
        HeapRedo.deletePiece(ops, pairs, old, index);
        Segment.Place previous = pieces.get(index - 1).place();
        supplement(
                pairs.add(old.segment(), previous, ops.link(old, index - 1), ops.link(result, index - 1)),
                index,
                index);
        return result;
    }

    /** The row with a run of pieces replaced. Redo holds every column of both runs. */
    private RowState replaced(int from, int to, List<Piece> run) {
        told.set(
                pieces.get(from).first(),
                Math.max(pieces.get(to).end(), run.get(run.size() - 1).end()));
        undoShowsEnd = to == last;
        List<Piece> result = new ArrayList<>(pieces.subList(0, from));
        result.addAll(run);
        result.addAll(pieces.subList(to + 1, pieces.size()));
        return new RowState(cells, old.segment(), result);
    }

    private Pair overwrite(RowState result, int index) {
        Piece piece = pieces.get(index);
        Pair pair = pairs.add(
                        old.segment(),
                        piece.place(),
                        ops.whole(RowOps.ORP, old, index),
                        ops.whole(RowOps.ORP, result, index))
                .startingAt(
                        HeapRedo.start(piece), HeapRedo.start(result.pieces().get(index)));
        if (piece.compressed()) {
            IntStream.range(0, piece.end()).forEach(column -> pair.log(column, old.stored(column)));
            pair.compressed(assigned);
        }
        return pair;
    }

    /** Adds the old values that logging asks for in a run of pieces, other than those that the undo has. */
    private void supplement(Pair pair, int from, int to) {
        logClusterKey(pair);
        if (from == to) {
            supplementStored(pair, pieces.get(from));
        }
        if (to == last && marksEnd()) {
            markEnd(pair);
        } else if (to == last) {
            logged.stream().filter(column -> column >= old.end()).forEach(column -> {
                pair.log(column, RowState.NULL);
                told.set(column);
            });
        }
    }

    private void supplementStored(Pair pair, Piece piece) {
        for (int column = piece.first(); column < piece.end(); column++) {
            boolean continues = column == piece.end() - 1 && piece.continues();
            if (logged.get(column) && !told.get(column)) {
                pair.log(column, piece.values()[column - piece.first()]);
                pair.split(column == piece.first() && piece.isContinued() ? Piece.CONTINUED : 0);
                pair.split(continues ? Piece.CONTINUES : 0);
                told.set(column, !continues);
            }
        }
    }

    private boolean marksEnd() {
        return table.logsAllColumns() && logged.nextSetBit(old.end()) >= 0;
    }

    /** LOBs are not logged, so the mark says nothing of those next to it unless the undo shows where the row ended. */
    private void markEnd(Pair pair) {
        int mark = logged.nextSetBit(old.end());
        int next = undoShowsEnd ? mark : table.definition.nextWithoutLob(mark + 1);
        pair.markEnd(mark);
        told.set(mark);
        told.set(Math.min(next, cells.length), cells.length);
    }
}
