package io.redolent.converters.transforms;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.kafka.connect.errors.ConnectException;

/**
 * Compares the source's columns with those that the state places in the target.
 *
 * <p>That the user has run a printed statement shows only in the target's column names. So no stop asks for two
 * statements that use one name, and a swap of names takes several stops.
 */
final class ColumnMatcher {
    private static final String DETOUR = "_renamed";

    private final Target target;
    private final ColumnDdl ddl;
    private final SourceTable source;
    private final TargetTable table;
    private final TableState state;
    private final List<String> problems = new ArrayList<>();
    private final List<String> statements = new ArrayList<>();

    ColumnMatcher(Target target, ColumnDdl ddl, SourceTable source, TargetTable table, TableState state) {
        this.target = target;
        this.ddl = ddl;
        this.source = source;
        this.table = table;
        this.state = state;
        state.noteRenamesDone(table);
    }

    /** Columns whose values in the rows that the target has already are not known. */
    List<String> unknownInOldRows() {
        List<String> unknown = new ArrayList<>();
        for (SourceTable.Column column : source.columns()) {
            Optional<TableState.Column> placed = state.column(column.id());
            if (placed.isEmpty() && column.id() <= state.highestId) {
                unknown.add("column " + column.name() + " was not captured before");
            } else if (placed.isPresent() && !placed.get().family.equals(column.type().family)) {
                unknown.add("column " + column.name() + " changed from " + placed.get().family + " to "
                        + column.type().family);
            }
        }
        return unknown;
    }

    void follow(long scn) throws SQLException {
        if (state.columns.isEmpty()) {
            requireNoDoubtfulColumns();
        }
        if (!state.columns.stream()
                .map(placed -> placed.id + ":" + placed.field)
                .toList()
                .equals(source.columns().stream()
                        .map(column -> column.id() + ":" + column.name())
                        .toList())) {
            state.scn = scn;
        }
        askForDrops();
        askForRenames();
        if (!statements.isEmpty()) {
            target.save(table.name(), state);
            throw new Stop("In topic " + source.topic() + ", " + String.join("; ", problems), statements);
        }
        List<TableState.Column> inSourceOrder = new ArrayList<>();
        for (SourceTable.Column column : source.columns()) {
            inSourceOrder.add(place(column, inSourceOrder));
        }
        state.columns = inSourceOrder;
        state.highestId = Math.max(state.highestId, source.highestId());
    }

    /** A source that starts again from a new dictionary numbers its columns afresh. No DDL lowers an id in place. */
    boolean areRenumbered() {
        List<SourceTable.Column> columns = source.columns();
        return state.columns.stream()
                        .map(placed -> placed.field)
                        .toList()
                        .equals(columns.stream().map(SourceTable.Column::name).toList())
                && IntStream.range(0, columns.size())
                        .anyMatch(i -> columns.get(i).id() < state.columns.get(i).id);
    }

    /** In a table that someone else made, a missing column and a spare one may be one column, renamed. */
    private void requireNoDoubtfulColumns() {
        List<String> wanted = source.columns().stream()
                .map(column -> target.dialect.name(column.name()))
                .toList();
        List<String> missing =
                wanted.stream().filter(name -> table.column(name).isEmpty()).toList();
        List<String> spare = table.columns().stream()
                .map(TargetTable.Column::name)
                .filter(name -> !TargetTable.OWN_COLUMNS.contains(name)
                        && wanted.stream().noneMatch(name::equalsIgnoreCase))
                .toList();
        if (!missing.isEmpty() && !spare.isEmpty()) {
            throw new ConnectException("Table " + table.name() + " lacks the columns " + missing + " of topic "
                    + source.topic() + ", and has " + spare
                    + " besides. Rename or add columns until it lacks none, and restart the task.");
        }
    }

    private void askForDrops() {
        List<Integer> ids =
                source.columns().stream().map(SourceTable.Column::id).toList();
        state.columns.removeIf(placed ->
                !ids.contains(placed.id) && table.column(placed.target).isEmpty());
        for (TableState.Column placed : state.columns) {
            if (!ids.contains(placed.id)) {
                problems.add("column " + placed.field + " was dropped");
                statements.add(ddl.alter(table.name(), "DROP COLUMN " + target.dialect.quote(placed.target)));
            }
        }
    }

    private void askForRenames() {
        List<SourceTable.Column> blocked = new ArrayList<>();
        for (SourceTable.Column column : source.columns()) {
            TableState.Column placed = state.column(column.id()).orElse(null);
            String name = target.dialect.name(column.name());
            if (placed == null || placed.target.equalsIgnoreCase(name)) {
                continue;
            }
            if (table.column(name).isEmpty()) {
                askForRename(placed, column, name);
            } else if (table.column(placed.target).isEmpty()
                    && state.columns.stream().noneMatch(other -> other.target.equalsIgnoreCase(name))) {
                placed.target = name; // The user has renamed it unasked.
            } else {
                blocked.add(column);
            }
        }
        if (statements.isEmpty() && !blocked.isEmpty()) {
            stepAside(blocked.get(0));
        }
    }

    /** Moves the column that has the wanted name out of the way. */
    private void stepAside(SourceTable.Column blocked) {
        String taken =
                table.column(target.dialect.name(blocked.name())).orElseThrow().name();
        String free = target.dialect.name(taken + DETOUR);
        problems.add("the name " + blocked.name() + " now belongs to another column, which takes more than one step");
        statements.add(rename(taken, free));
        state.columns.stream().filter(placed -> placed.target.equals(taken)).forEach(placed -> placed.renameTo = free);
    }

    private void askForRename(TableState.Column placed, SourceTable.Column column, String name) {
        problems.add("column " + placed.field + " was renamed to " + column.name());
        statements.add(rename(placed.target, name));
        placed.renameTo = name;
    }

    private String rename(String from, String to) {
        return ddl.alter(
                table.name(), "RENAME COLUMN " + target.dialect.quote(from) + " TO " + target.dialect.quote(to));
    }

    private TableState.Column place(SourceTable.Column column, List<TableState.Column> earlier) throws SQLException {
        String name = target.dialect.name(column.name());
        if (earlier.stream().anyMatch(other -> other.target.equalsIgnoreCase(name))) {
            throw new ConnectException(
                    "Two columns of topic " + source.topic() + " would both be " + name + " in the target");
        }
        if (table.column(name).isEmpty()) {
            if (state.column(column.id()).isPresent()) {
                throw new ConnectException("Table " + table.name() + " has lost its column " + name
                        + ". Give the column that name again, or drop the table and reload it.");
            }
            target.execute(ddl.alter(table.name(), "ADD COLUMN " + ddl.definition(column, 0)));
        }
        TableState.Column placed = new TableState.Column();
        placed.id = column.id();
        placed.field = column.name();
        placed.family = column.type().family;
        placed.target = table.column(name).map(TargetTable.Column::name).orElse(name);
        return placed;
    }
}
