package io.redolent.simulator;

import io.redolent.simulator.TableRedo.Updated;
import io.redolent.simulator.value.Cell;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Changes rows, in the model and in redo. Values are as {@link Type.Kind} lists them, or text in the form of the
 * expected changes. Constraints are not checked, but a row that another open transaction has changed is refused.
 */
public final class Transaction {
    final Database database;
    final UndoChain undo;
    final long startScn;
    private final Session session;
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
        this.session = session;
        this.startScn = session.database.scn();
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
            inserted.add(added(table, table.redo.place(table.withLocators(table.cells(values), undo))));
        }
        logArrays(table, Pairs.INSERT, inserted.stream().map(Row::state).toList());
        return inserted;
    }

    /** A direct-path load, which no savepoint undoes. */
    public List<Row> load(Table table, List<@Nullable Object[]> rows) {
        List<Cell[]> cells = rows.stream()
                .map(values -> table.withLocators(table.cells(values), undo))
                .toList();
        return new DirectPath(table, undo)
                .load(cells).stream().map(state -> added(table, state)).toList();
    }

    /** Sets columns, given as name, value, name, value... A row that changes partition is deleted and inserted. */
    public void update(Row row, @Nullable Object... assignments) {
        update(row, database.chooses(Shape.MIGRATION, 4), assignments);
    }

    /** An update that moves the piece that it touches to another block, or a migrated row back to its head. */
    public void migrate(Row row, @Nullable Object... assignments) {
        update(row, true, assignments);
    }

    /**
     * DBMS_LOB.WRITE: gives a LOB that is out of its row another value of the same length. Only the pages that differ
     * are logged, so the expected change lacks the column.
     */
    public void patchLob(Row row, String columnName, Object value) {
        Table table = row.table;
        Column column = table.column(columnName);
        RowState before = hold(row);
        Cell old = Objects.requireNonNull(before.cell(column.segment()));
        byte[] oldContent = Objects.requireNonNull(database.encoder.cell(column.type(), old.value()))
                .stored();
        Cell content = Objects.requireNonNull(database.encoder.cell(column.type(), value));
        Cell[] cells = before.cells().clone();
        cells[column.segment()] = Lob.replacing(table, column, old, content)
                .patch(undo, Objects.requireNonNull(old.pages(), "The LOB is in its row"), oldContent);
        BitSet assigned = new BitSet();
        assigned.set(column.segment());
        Updated updated = table.redo.update(undo, before, cells, assigned, false);
        record(new Effect(row, before, updated.state(), updated.told(), new BitSet()));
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

    /** Writes something at which capture must stop. */
    public void cause(Hazard hazard, Table table) {
        hazard.write(table, undo, session);
    }

    /** What creating or rebuilding an index of the table writes before it changes the catalog. */
    public void buildIndex(Table table) {
        new DirectPath(table, undo).buildIndex();
    }

    /** Parallel DML: a transaction that names this one as its parent. Commit it just before this one. */
    public Transaction parallelServer() {
        undo.begin();
        Transaction server = session.begin();
        server.undo.childOf(undo.xid);
        return server;
    }

    /** The first phase of a distributed commit. */
    public void prepare() {
        undo.prepare(12);
    }

    /** A commit vector that leaves the slot in use, so that the outcome may yet be another. */
    public void endInDoubt() {
        undo.prepare(4);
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

    /** For huge runs: the model lets go of the changes so far, which can then only be committed. */
    public void forgetChanges() {
        effects.clear();
        held.clear();
        undo.forgetSteps();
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
        boolean rowFirst = !table.lobColumns().isEmpty() && table.spec.lobsInRow && database.random.nextBoolean();
        RowState state =
                rowFirst ? insertBeforeLobs(table, cells) : insertState(table, table.withLocators(cells, undo));
        finishStatement(table, null, state);
        return added(table, state);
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

    private RowState insertState(Table table, Cell[] cells) {
        RowState state = table.redo.place(cells);
        table.redo.insert(undo, state);
        return state;
    }

    /** One change in three steps: the row with empty LOBs, their pages, and an update that sets the locators. */
    private RowState insertBeforeLobs(Table table, Cell[] cells) {
        Map<Integer, Lob> later = new TreeMap<>();
        for (Column column : table.lobColumns()) {
            if (cells[column.segment()] != null) {
                Lob lob = new Lob(table, column, cells[column.segment()]);
                cells[column.segment()] = lob.isInline() ? lob.store(undo) : lob.empty();
                if (!lob.isInline()) {
                    later.put(column.segment(), lob);
                }
            }
        }
        RowState inserted = insertState(table, cells);
        Cell[] written = cells.clone();
        BitSet assigned = new BitSet();
        later.forEach((segment, lob) -> written[segment] = lob.store(undo));
        later.keySet().forEach(assigned::set);
        return later.isEmpty()
                ? inserted
                : table.redo.update(undo, inserted, written, assigned, false).state();
    }

    private void update(Row row, boolean move, @Nullable Object[] assignments) {
        Table table = row.table;
        RowState before = hold(row);
        Cell[] cells = Arrays.copyOf(before.cells(), table.storedCount());
        BitSet assigned = new BitSet();
        for (int i = 0; i < assignments.length; i += 2) {
            Column column = table.column(String.valueOf(assignments[i]));
            table.set(cells, column, assignments[i + 1]);
            if (column.type().isLob() && cells[column.segment()] != null) {
                cells[column.segment()] = new Lob(table, column, cells[column.segment()]).store(undo);
            }
            assigned.set(column.segment());
        }
        table.hidden.completeUpdate(cells, assigned);
        if (table.redo.relocates(before, cells)) {
            delete(row);
            record(Effect.of(row, null, insertState(table, cells)));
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
        Set<Cell> writtenLobs = Collections.newSetFromMap(new IdentityHashMap<>(0));
        for (Effect effect : effects) {
            if (database.settings.keepsExpected && effect.row().table.captured) {
                database.expected.add(effect.toChange(scn, xid(), writtenLobs));
            }
        }
        for (Row row : held) {
            row.holder = null;
            row.committed = row.current;
            if (row.current == null) {
                row.table.remove(row);
            }
        }
        if (commits && database.onCommit != null) {
            database.onCommit.accept(scn, held);
        }
        return scn;
    }
}
