package io.redolent.simulator;

import io.redolent.simulator.DeclaredColumn.Kind;
import io.redolent.simulator.value.Type;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** DDL on a table's keys, indexes and supplemental logging. Each statement returns its commit SCN. */
public final class KeyDdl {
    /** The kinds of ADD SUPPLEMENTAL LOG DATA. */
    public enum LogData {
        PRIMARY_KEY(Constraint.LOG_PRIMARY_KEY),
        UNIQUE(Constraint.LOG_UNIQUE),
        FOREIGN_KEY(Constraint.LOG_FOREIGN_KEY),
        ALL(Constraint.LOG_ALL);

        private final int type;

        LogData(int type) {
            this.type = type;
        }

        private String clause() {
            return "SUPPLEMENTAL LOG DATA (" + name().replace('_', ' ') + ") COLUMNS";
        }
    }

    private static final String NO_LOG = " NO LOG";

    private final Table table;
    private final Definition definition;

    KeyDdl(Table table) {
        this.table = table;
        this.definition = table.definition;
    }

    /** Its columns become NOT NULL. */
    public long addPrimaryKey(String... columns) {
        return DdlTransaction.alter(table, "ADD PRIMARY KEY " + Sql.list(List.of(columns)), () -> {
            definition.named(List.of(columns)).forEach(column -> column.notNull = true);
            constrain("SYS_C" + table.database.catalog.nextConstraint(), Constraint.PRIMARY_KEY, columns);
        });
    }

    public long dropPrimaryKey() {
        Constraint key = definition.constraints.stream()
                .filter(constraint -> constraint.type() == Constraint.PRIMARY_KEY)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(table + " has no primary key"));
        return DdlTransaction.alter(table, "DROP PRIMARY KEY", () -> remove(key.name()));
    }

    public long addUniqueConstraint(String name, String... columns) {
        return DdlTransaction.alter(
                table,
                "ADD CONSTRAINT " + Sql.quoted(name) + " UNIQUE " + Sql.list(List.of(columns)),
                () -> constrain(name, Constraint.UNIQUE, columns));
    }

    public long dropConstraint(String name) {
        return DdlTransaction.alter(table, "DROP CONSTRAINT " + Sql.quoted(name), () -> remove(name));
    }

    /** With no constraint, so that only IND$ and ICOL$ show it. */
    public long addUniqueIndex(String name, String... columns) {
        return createIndex(name, Sql.list(List.of(columns)), true, () -> definition.named(List.of(columns)));
    }

    /** A unique index on an expression, for which the table gets a hidden virtual column. */
    public long addFunctionIndex(String name, String expression) {
        return createIndex(name, "(" + expression + ")", true, () -> {
            String hidden = "SYS_NC%05d$".formatted(definition.columns.size() + 1);
            DeclaredColumn column = definition.add(hidden, Type.varchar2(4000), Kind.INDEX_EXPRESSION, -1);
            column.expression = expression;
            return List.of(column);
        });
    }

    public long dropIndex(String name) {
        Index index = definition.indexes.stream()
                .filter(one -> one.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(table + " has no index " + name));
        DdlTransaction ddl = DdlTransaction.on(table.database, table);
        definition.indexes.remove(index);
        definition.columns.removeIf(column ->
                column.kind == Kind.INDEX_EXPRESSION && index.columns().contains(column));
        return ddl.describe(table)
                .mark(marker(DdlMarker.DROP_INDEX, "DROP INDEX " + Sql.quoted(name), index))
                .commit();
    }

    public long addLogging(LogData data) {
        return DdlTransaction.alter(
                table, "ADD " + data.clause(), () -> definition.constrain("", data.type, List.of()));
    }

    public long dropLogging(LogData data) {
        return DdlTransaction.alter(
                table,
                "DROP " + data.clause(),
                () -> definition.constraints.removeIf(constraint -> constraint.type() == data.type));
    }

    /** A column may be given as {@code "NAME NO LOG"}. */
    public long addLogGroup(String name, boolean always, String... columns) {
        List<String> names =
                Stream.of(columns).map(column -> column.replace(NO_LOG, "")).toList();
        List<String> noLog = names.stream()
                .filter(column -> List.of(columns).contains(column + NO_LOG))
                .toList();
        String clause = "ADD SUPPLEMENTAL LOG GROUP %s (%s)%s"
                .formatted(Sql.quoted(name), String.join(", ", columns), always ? " ALWAYS" : "");
        return DdlTransaction.alter(
                table,
                clause,
                () -> definition.constraints.add(new Constraint(
                        table.database.catalog.nextConstraint(),
                        name,
                        Constraint.LOG_GROUP,
                        always ? Constraint.ALWAYS : 0,
                        definition.named(names),
                        definition.named(noLog))));
    }

    public long dropLogGroup(String name) {
        return DdlTransaction.alter(table, "DROP SUPPLEMENTAL LOG GROUP " + Sql.quoted(name), () -> remove(name));
    }

    private long createIndex(String name, String on, boolean unique, Supplier<List<DeclaredColumn>> columns) {
        DdlTransaction ddl = DdlTransaction.on(table.database, table);
        Index index = new Index(name, table.database.space.newSegment(), columns.get(), unique);
        definition.indexes.add(index);
        String text =
                "CREATE %sINDEX %s ON %s %s".formatted(unique ? "UNIQUE " : "", Sql.quoted(name), Sql.name(table), on);
        return ddl.describe(table)
                .mark(marker(DdlMarker.CREATE_INDEX, text, index))
                .commit();
    }

    private DdlMarker marker(int command, String text, Index index) {
        return new DdlMarker(command, text, table.owner(), index.name(), index.segment().objectId, 65_535);
    }

    private void constrain(String name, int type, String[] names) {
        List<DeclaredColumn> columns = definition.named(List.of(names));
        definition.indexes.add(new Index(name, table.database.space.newSegment(), columns, true));
        definition.constrain(name, type, columns);
    }

    private void remove(String name) {
        if (!definition.constraints.removeIf(constraint -> constraint.name().equals(name))) {
            throw new IllegalArgumentException(table + " has no constraint " + name);
        }
        definition.indexes.removeIf(index -> index.name().equals(name));
    }
}
