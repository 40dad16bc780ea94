package io.redolent.simulator;

import io.redolent.simulator.log.Struct;
import io.redolent.simulator.value.Cell;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Moves a table's rows between segments, as DDL does: with no row redo. */
final class Storage {
    private final Table table;
    private final Space space;

    Storage(Table table) {
        this.table = table;
        this.space = table.database.space;
    }

    List<Row> rowsIn(Segment segment) {
        return table.rows.stream()
                .filter(row -> row.state().segment() == segment)
                .toList();
    }

    /** Gives the table, its partitions and its indexes new data object ids. */
    void renewSegments() {
        if (table.spec.clusterColumns > 0 || table.spec.indexOrganised) {
            throw new IllegalArgumentException("Only a heap table gets new segments, and not " + table);
        }
        table.segment = table.segment.renewed(space);
        table.partitions.replaceAll(part -> part.renewed(space));
        table.definition.indexes.replaceAll(index -> index.moved(space));
    }

    void renewLobSegments() {
        table.lobs.replaceAll((name, lob) ->
                new LobSegment(lob.pages().renewed(space), lob.index().renewed(space)));
    }

    /** Writes the rows anew where they now belong. Plain ones are logged as direct-path blocks. */
    void copy(List<Row> rows, @Nullable Transaction transaction) {
        IdentityHashMap<Cell[], Row> loaded = new IdentityHashMap<>();
        List<Cell[]> inOrder = new ArrayList<>();
        for (Row row : rows) {
            Cell[] cells = row.state().cells();
            if (transaction != null
                    && !table.spec.compressed
                    && Piece.cut(cells, 0, Piece.storedEnd(cells, 0)).size() == 1) {
                loaded.put(cells, row);
                inOrder.add(cells);
            } else {
                place(row, cells);
            }
        }
        if (transaction != null) {
            for (RowState state : new DirectPath(table, transaction.undo).load(inOrder)) {
                settle(Objects.requireNonNull(loaded.get(state.cells())), state);
            }
        }
    }

    void place(Row row, Cell[] cells) {
        settle(row, table.redo.place(cells));
    }

    /** The values of another table's rows, matched by name, in this table's declared order. */
    List<@Nullable Object[]> valuesOf(List<Row> rows) {
        List<@Nullable Object[]> all = new ArrayList<>();
        for (Row row : rows) {
            Object[] values = new Object[table.columns().size()];
            for (Column from : row.table.columns()) {
                Cell cell = from.valueIn(row.state().cells());
                for (int i = 0; cell != null && i < values.length; i++) {
                    Column to = table.columns().get(i);
                    if (to.name().equals(from.name())) {
                        values[i] = to.type().kind() == from.type().kind() ? cell.value() : cell.text(from.type());
                    }
                }
            }
            all.add(values);
        }
        return all;
    }

    /** Removes a column from every row: 11.14 for each piece that stores it. */
    void cutOut(int column, @Nullable Transaction transaction) {
        for (Row row : table.rows) {
            RowState state = row.state();
            for (Piece piece : state.pieces()) {
                if (transaction != null && piece.first() <= column && column < piece.end()) {
                    Op undo = cut(state, piece, column);
                    undo.fields().add(piece.values()[column - piece.first()]);
                    transaction.undo.change(state.segment(), undo, cut(state, piece, column), false);
                }
            }
            List<Cell> cells = new ArrayList<>(Arrays.asList(state.cells()));
            if (column < cells.size()) {
                cells.remove(column);
            }
            settle(row, new RowState(cells.toArray(new Cell[0]), state.segment(), without(column, state.pieces())));
        }
    }

    /** Cuts the rows into pieces again, after {@link #cutOut} has left some that no update could start from. */
    void repack() {
        for (Row row : table.rows) {
            if (row.state().pieces().stream().anyMatch(piece -> piece.split() != 0 || piece.values().length == 0)) {
                place(row, row.state().cells());
            }
        }
    }

    private Op cut(RowState row, Piece piece, int column) {
        int dropColumn = 14;
        Struct kdo = new RowOps(table)
                .kdo(dropColumn, 24, row.segment(), piece.place().dba());
        kdo.u16(16, piece.place().slot()).u8(19, column - piece.first());
        return Op.of(Op.ROW, dropColumn, piece.place().dba(), kdo.bytes());
    }

    private static List<Piece> without(int column, List<Piece> pieces) {
        List<Piece> result = new ArrayList<>();
        for (Piece piece : pieces) {
            List<byte[]> values = new ArrayList<>(List.of(piece.values()));
            if (piece.first() <= column && column < piece.end()) {
                values.remove(column - piece.first());
            }
            int first = piece.first() - (column < piece.first() ? 1 : 0);
            result.add(new Piece(piece.place(), first, values.toArray(new byte[0][]), piece.split(), false));
        }
        return result;
    }

    private static void settle(Row row, RowState state) {
        row.current = state;
        row.committed = state;
    }
}
