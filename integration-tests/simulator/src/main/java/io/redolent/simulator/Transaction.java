package io.redolent.simulator;

import io.redolent.simulator.TableRedo.Updated;
import io.redolent.simulator.value.Cell;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Changes rows, in the model and in redo. Values are as {@link Type.Kind} lists them, or text in the form of the
 * expected changes. Constraints are not checked, but a row that another open transaction has changed is refused.
 */
public final class Transaction {
    final Database database;
    final UndoChain undo;
    private final List<Effect> effects = new ArrayList<>();
    private final List<Row> held = new ArrayList<>();
    private boolean ended;

    /** A point to roll back to. */
    public static final class Savepoint {
        private final int effects;
        private final int undoRecords;

        private Savepoint(int effects, int undoRecords) {
            this.effects = effects;
            this.undoRecords = undoRecords;
        }
    }

    Transaction(Session session, boolean privateRedo) {
        this.database = session.database;
        this.undo = new UndoChain(session, privateRedo);
    }

    /** As usn.slot.sequence. */
    public String xid() {
        return undo.xid.toString();
    }

    /** Values are in declared order. Those left off the end are NULL. */
    public Row insert(Table table, @Nullable Object... values) {
        return insertCells(table, table.cells(values));
    }

    /** An array insert: one vector for the rows of each block. */
    public List<Row> insertAll(Table table, List<@Nullable Object[]> rows) {
        List<Row> inserted = new ArrayList<>();
        for (Object[] values : rows) {
            inserted.add(added(table, placed(table, table.cells(values))));
        }
        logArrays(table, Pairs.INSERT, inserted.stream().map(Row::state).toList());
        return inserted;
    }

    /** Sets columns, given as name, value, name, value... A row that changes partition is deleted and inserted. */
    public void update(Row row, @Nullable Object... assignments) {
        update(row, database.chooses(Shape.MIGRATION, 4), assignments);
    }

    /** An update that moves the piece that it touches to another block, or a migrated row back to its head. */
    public void migrate(Row row, @Nullable Object... assignments) {
        update(row, true, assignments);
    }

    public void delete(Row row) {
        RowState state = hold(row);
        record(Effect.of(row, state, null));
        row.table.redo.delete(undo, state);
        finishStatement(row.table, state, null);
    }

    /** An array delete of rows of one table: one vector for each run of rows in the same block. */
    public void deleteAll(List<Row> rows) {
        List<RowState> states = rows.stream().map(this::hold).toList();
        rows.forEach(row -> record(Effect.of(row, row.state(), null)));
        logArrays(rows.get(0).table, Pairs.DELETE, states);
    }

    /** SELECT FOR UPDATE, which changes nothing. */
    public void lock(Row row) {
        RowState state = hold(row);
        if (row.table.redo instanceof HeapRedo heap) {
            heap.lock(undo, state);
        }
    }

    public Savepoint savepoint() {
        return new Savepoint(effects.size(), undo.depth());
    }

    /** Also what a failed statement does. */
    public void rollbackTo(Savepoint savepoint) {
        undo.rollBackTo(savepoint.undoRecords);
        while (effects.size() > savepoint.effects) {
            Effect effect = effects.remove(effects.size() - 1);
            effect.row().current = effect.before();
        }
    }

    /** Returns the commit SCN. */
    public long commit() {
        return end(true, false);
    }

    public void rollback() {
        rollbackTo(new Savepoint(0, 0));
        end(false, false);
    }

    void commitAtSameScn() {
        end(true, true);
    }

    boolean canChange(Row row) {
        return row.current != null && (row.holder == null || row.holder == this);
    }

    Row insertCells(Table table, Cell[] cells) {
        Row row = added(table, placed(table, cells));
        table.redo.insert(undo, row.state());
        finishStatement(table, null, row.state());
        return row;
    }

    /** Puts a new row in the model. The caller logs it. */
    Row added(Table table, RowState state) {
        Row row = table.add();
        row.current = state;
        hold(row);
        record(Effect.of(row, null, state));
        return row;
    }

    void record(Effect effect) {
        effects.add(effect);
        effect.row().current = effect.after();
    }

    RowState hold(Row row) {
        if (ended || !canChange(row)) {
            throw new IllegalStateException(ended ? "The transaction has ended" : "The row is deleted or locked");
        }
        if (row.holder == null) {
            row.holder = this;
            held.add(row);
        }
        return row.state();
    }

    private RowState placed(Table table, Cell[] cells) {
        return table.redo.place(cells);
    }

    private void update(Row row, boolean move, @Nullable Object[] assignments) {
        Table table = row.table;
        RowState before = hold(row);
        Cell[] cells = Arrays.copyOf(before.cells(), table.storedCount());
        BitSet assigned = new BitSet();
        for (int i = 0; i < assignments.length; i += 2) {
            Column column = table.column(String.valueOf(assignments[i]));
            table.set(cells, column, assignments[i + 1]);
            assigned.set(column.segment());
        }
        if (table.redo.relocates(before, cells)) {
            delete(row);
            record(Effect.of(row, null, placed(table, cells)));
            table.redo.insert(undo, row.state());
            finishStatement(table, null, row.state());
            return;
        }
        Updated updated = table.redo.update(undo, before, cells, assigned, move);
        record(new Effect(row, before, updated.state(), updated.told(), assigned));
        finishStatement(table, before, updated.state());
    }

    private void logArrays(Table table, int kind, List<RowState> rows) {
        for (int from = 0, to = 1; from < rows.size(); from = to++) {
            RowState first = rows.get(from);
            if (table.redo instanceof HeapRedo heap && heap.suitsArray(first)) {
                while (to < rows.size()
                        && heap.suitsArray(rows.get(to))
                        && rows.get(to).head().dba() == first.head().dba()) {
                    to++;
                }
                heap.array(undo, kind, rows.subList(from, to));
            } else if (kind == Pairs.INSERT) {
                table.redo.insert(undo, first);
            } else {
                table.redo.delete(undo, first);
            }
        }
        database.maybeNoise();
    }

    /** Keeps up the key's index, and lets the rest of the database write. */
    private void finishStatement(Table table, @Nullable RowState before, @Nullable RowState after) {
        if (table.index != null && !table.spec.indexOrganised && database.has(Shape.NOISE)) {
            IndexOps index = new IndexOps(database.format, table.index);
            byte[] oldKey = before == null ? RowState.NULL : IndexOps.keyOf(table, before);
            byte[] newKey = after == null ? RowState.NULL : IndexOps.keyOf(table, after);
            if (before != null && !Arrays.equals(oldKey, newKey)) {
                index.delete(undo, oldKey, IndexOps.address(before.head()));
            }
            if (after != null && !Arrays.equals(oldKey, newKey)) {
                index.insert(undo, newKey, IndexOps.address(after.head()));
            }
        }
        database.maybeNoise();
    }

    private long end(boolean commits, boolean atSameScn) {
        if (ended) {
            throw new IllegalStateException("The transaction has ended");
        }
        ended = true;
        long scn = undo.end(commits, atSameScn);
        for (Effect effect : effects) {
            if (database.settings.keepsExpected && effect.row().table.captured) {
                database.expected.add(effect.toChange(scn, xid()));
            }
        }
        for (Row row : held) {
            row.holder = null;
            row.committed = row.current;
            if (row.current == null) {
                row.table.remove(row);
            }
        }
        return scn;
    }
}
