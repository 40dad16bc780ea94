package io.redolent.simulator;

import io.redolent.simulator.value.Cell;
import java.util.BitSet;

/** Writes a table's row changes as its kind of storage does. */
interface TableRedo {
    /** The row after an update, and the segment columns whose values redo holds. */
    record Updated(RowState state, BitSet told) {}

    /** Finds room for a new row, and logs nothing. */
    RowState place(Cell[] cells);

    void insert(UndoChain undo, RowState row);

    /** Whether an update to these cells is logged as a delete and an insert. */
    boolean relocates(RowState row, Cell[] cells);

    /** With {@code move}, the row or one of its pieces goes to another block, if this storage can do that. */
    Updated update(UndoChain undo, RowState row, Cell[] cells, BitSet assigned, boolean move);

    void delete(UndoChain undo, RowState row);
}
