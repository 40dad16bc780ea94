package io.redolent.simulator;

import io.redolent.simulator.value.Cell;
import io.redolent.simulator.value.Type;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;

/** The values that Oracle writes to a row unasked: added defaults, guard bits and the archive state. */
final class HiddenValues {
    static final Type GUARD = Type.raw(126);

    private final Table table;
    private final List<Column> defaulted;
    private final List<DeclaredColumn> archiveStates;

    HiddenValues(Table table, List<DeclaredColumn> archiveStates) {
        this.table = table;
        this.defaulted = table.columns().stream()
                .filter(column -> column.addedDefault() != null)
                .toList();
        this.archiveStates = archiveStates;
    }

    /** A new row, before the statement's values: it holds its own value in every column. */
    Cell[] newRow() {
        Cell[] cells = new Cell[table.storedCount()];
        for (Column column : defaulted) {
            cells[column.segment()] = column.valueIn(cells);
            guard(column, cells);
        }
        archiveStates.forEach(column -> cells[column.segment] = table.database.encoder.cell(column.type, "0"));
        return cells;
    }

    /** An update also sets the guard bits of its columns, and stores the NOT NULL defaults that the row grows past. */
    void completeUpdate(Cell[] cells, BitSet assigned) {
        for (Column column : defaulted) {
            if (assigned.get(column.segment()) && guard(column, cells)) {
                assigned.set(addedDefault(column).guardSegment());
            }
        }
        for (Column column : defaulted) {
            if (addedDefault(column).guardSegment() < 0
                    && column.segment() < assigned.length()
                    && column.takesDefault(cells)) {
                cells[column.segment()] = column.valueIn(cells);
                assigned.set(column.segment());
            }
        }
    }

    /** Adds the pair that gives the defaults which the row does not store, for the columns that are logged. */
    void logDefaults(Pairs pairs, RowState row, BitSet logged) {
        Pairs.Pair pair = null;
        for (Column column : defaulted) {
            if (logged.get(column.segment()) && column.takesDefault(row.cells())) {
                if (pair == null) {
                    RowOps ops = new RowOps(table);
                    Op undo = ops.nothing(row.segment(), row.head());
                    pair = pairs.add(row.segment(), row.head(), undo, ops.nothing(row.segment(), row.head()));
                    pair.givesDefaults();
                }
                pair.log(column.segment(), addedDefault(column).value().stored());
            }
        }
    }

    /** Without the guard column or a logged default, a stored NULL may stand for the default or for itself. */
    void forgetAmbiguous(BitSet told, Pairs pairs, RowState row, BitSet logged) {
        for (Column column : defaulted) {
            int guard = addedDefault(column).guardSegment();
            if (column.takesDefault(row.cells()) && logged.get(column.segment())) {
                told.set(column.segment());
            } else if (guard >= 0
                    && !told.get(guard)
                    && row.cell(column.segment()) == null
                    && !pairs.supplies(column.segment())) {
                told.clear(column.segment());
            }
        }
    }

    /** Sets the column's guard bit, if it has one. */
    private boolean guard(Column column, Cell[] cells) {
        int place = addedDefault(column).guardSegment();
        if (place >= 0) {
            BitSet bits = cells[place] == null ? new BitSet() : BitSet.valueOf(cells[place].stored());
            bits.set(addedDefault(column).guardBit());
            cells[place] = table.database.encoder.cell(GUARD, bits.toByteArray());
        }
        return place >= 0;
    }

    private static Column.AddedDefault addedDefault(Column column) {
        return Objects.requireNonNull(column.addedDefault());
    }
}
