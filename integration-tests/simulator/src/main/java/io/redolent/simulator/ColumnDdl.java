package io.redolent.simulator;

import io.redolent.simulator.DeclaredColumn.Kind;
import io.redolent.simulator.log.Version;
import io.redolent.simulator.value.Cell;
import io.redolent.simulator.value.Type;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;

/** ALTER TABLE on columns. Each statement returns the SCN of its last commit. */
public final class ColumnDdl {
    private static final DateTimeFormatter UNUSED_SINCE = DateTimeFormatter.ofPattern("yyMMddHH:mm:ss", Locale.ROOT);

    private final Table table;
    private final Database database;
    private final Definition definition;

    ColumnDdl(Table table) {
        this.table = table;
        this.database = table.database;
        this.definition = table.definition;
    }

    public long add(String name, Type type) {
        return add(name, type, "", column -> {}).commit();
    }

    /** NOT NULL. The rows that are there are not rewritten. */
    public long addNotNull(String name, Type type, Object defaultValue) {
        Cell value = Objects.requireNonNull(database.encoder.cell(type, defaultValue));
        return add(name, type, " DEFAULT " + Sql.literal(type, value) + " NOT NULL", column -> {
                    column.notNull = true;
                    column.addedDefault = value;
                    column.expression = Sql.literal(type, value);
                })
                .commit();
    }

    /** Nullable. From 12.1 a guard column spares the rows that are there; 11.2 updates each of them. */
    public long addWithDefault(String name, Type type, Object defaultValue) {
        Cell value = Objects.requireNonNull(database.encoder.cell(type, defaultValue));
        boolean guarded = database.format.version().atLeast(Version.V12_1);
        if (guarded && definition.ofKind(Kind.GUARD).isEmpty()) {
            definition.add(systemName(), HiddenValues.GUARD, Kind.GUARD, definition.storedCount());
        }
        DdlTransaction ddl = add(name, type, " DEFAULT " + Sql.literal(type, value), column -> {
            column.expression = Sql.literal(type, value);
            if (guarded) {
                column.addedDefault = value;
                column.guardBit = definition.guardBits++;
            }
        });
        for (Row row : guarded ? List.<Row>of() : table.rows()) {
            if (ddl.transaction == null) {
                Cell[] cells = Arrays.copyOf(row.state().cells(), table.storedCount());
                cells[cells.length - 1] = value;
                new Storage(table).place(row, cells);
            } else {
                ddl.transaction.update(row, name, defaultValue);
            }
        }
        return ddl.commit();
    }

    public long addVirtual(String name, Type type, String expression) {
        return DdlTransaction.alter(table, "ADD " + Sql.quoted(name) + " AS (" + expression + ")", () -> {
            DeclaredColumn column = definition.add(name, type, Kind.VIRTUAL, -1);
            column.expression = expression;
            definition.shown.add(column);
        });
    }

    /** Adds the hidden column ORA_ARCHIVE_STATE, which new rows store. */
    public long rowArchival() {
        return DdlTransaction.alter(
                table,
                "ROW ARCHIVAL",
                () -> definition.add(
                        "ORA_ARCHIVE_STATE", Type.varchar2(4000), Kind.ARCHIVE_STATE, definition.storedCount()));
    }

    /** To a type that holds the stored bytes as they are, or to any if the column is empty. */
    public long modify(String name, Type type) {
        return modify(name, Sql.type(type), column -> column.type = type);
    }

    public long notNull(String name, boolean notNull) {
        return modify(name, notNull ? "NOT NULL" : "NULL", column -> column.notNull = notNull);
    }

    public long invisible(String name) {
        return modify(name, "INVISIBLE", column -> {
            column.kind = Kind.INVISIBLE;
            definition.shown.remove(column);
        });
    }

    /** The column becomes the last of the visible ones. */
    public long visible(String name) {
        return modify(name, "VISIBLE", column -> {
            column.kind = Kind.VISIBLE;
            definition.shown.add(column);
        });
    }

    public long rename(String name, String newName) {
        return DdlTransaction.alter(
                table,
                "RENAME COLUMN " + Sql.quoted(name) + " TO " + Sql.quoted(newName),
                () -> rename(definition.named(name), newName));
    }

    /** Its keys, indexes and log groups go with it. */
    public long setUnused(String name) {
        return DdlTransaction.alter(
                table, "SET UNUSED " + Sql.list(List.of(name)), () -> retire(definition.named(name)));
    }

    /** Also drops the unused columns. A compressed, clustered or index-organised table only hides it. */
    public long drop(String name) {
        DdlTransaction ddl = DdlTransaction.on(database, table);
        retire(definition.named(name));
        return dropUnused(ddl, "DROP COLUMN " + Sql.quoted(name));
    }

    public long dropUnused() {
        return dropUnused(DdlTransaction.on(database, table), "DROP UNUSED COLUMNS");
    }

    /** Two commits: the first adds the column as an unused one, and the second, left open, names and reveals it. */
    private DdlTransaction add(String name, Type type, String options, Consumer<DeclaredColumn> finish) {
        DdlTransaction first = DdlTransaction.on(database, table);
        DeclaredColumn column = definition.add("", type, Kind.UNUSED, definition.storedCount());
        column.name = unusedName(column);
        first.describe(table).commit();

        DdlTransaction second = DdlTransaction.on(database, table);
        if (second.transaction != null) {
            second.transaction.undo.begin();
            second.transaction.lock(database.catalog.columnRow(table, column));
        }
        column.name = name;
        column.kind = Kind.VISIBLE;
        definition.shown.add(column);
        finish.accept(column);
        table.objectVersion++;
        String text = "ALTER TABLE " + Sql.name(table) + " ADD " + Sql.quoted(name) + " " + Sql.type(type) + options;
        return second.describe(table, DdlMarker.ALTER_TABLE, text);
    }

    private long modify(String name, String clause, Consumer<DeclaredColumn> change) {
        return DdlTransaction.alter(
                table, "MODIFY " + Sql.quoted(name) + " " + clause, () -> change.accept(definition.named(name)));
    }

    private void rename(DeclaredColumn column, String name) {
        LobSegment lob = table.lobs.remove(column.name);
        if (lob != null) {
            table.lobs.put(name, lob);
        }
        if (column.name.equals(table.spec.partitionColumn)) {
            table.spec.partitionColumn = name;
        }
        column.name = name;
    }

    private void retire(DeclaredColumn column) {
        definition.constraints.removeIf(constraint -> constraint.columns().contains(column));
        definition.indexes.removeIf(index -> index.columns().contains(column));
        definition.shown.remove(column);
        rename(column, unusedName(column));
        column.kind = Kind.UNUSED;
        column.notNull = false;
        column.addedDefault = null;
        column.expression = null;
        if (column.segment < 0) {
            definition.columns.remove(column);
        }
    }

    private long dropUnused(DdlTransaction ddl, String clause) {
        Storage storage = new Storage(table);
        boolean rewrites = !table.spec.compressed && table.spec.clusterColumns == 0 && !table.spec.indexOrganised;
        for (DeclaredColumn column : rewrites ? definition.ofKind(Kind.UNUSED) : List.<DeclaredColumn>of()) {
            storage.cutOut(column.segment, ddl.transaction);
            table.lobs.remove(column.name);
            definition.columns.remove(column);
            definition.columns.stream()
                    .filter(later -> later.segment > column.segment)
                    .forEach(later -> later.segment--);
        }
        table.objectVersion++;
        ddl.describe(table, DdlMarker.ALTER_TABLE, "ALTER TABLE " + Sql.name(table) + " " + clause);
        if (rewrites) {
            storage.repack();
        }
        return ddl.commit();
    }

    private String systemName() {
        return "SYS_NC%05d$".formatted(definition.columns.size() + 1);
    }

    private String unusedName(DeclaredColumn column) {
        return "SYS_C%05d_%s$".formatted(column.identity, UNUSED_SINCE.format(database.catalog.now()));
    }
}
