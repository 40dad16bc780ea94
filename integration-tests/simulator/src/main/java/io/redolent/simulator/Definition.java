package io.redolent.simulator;

import io.redolent.simulator.DeclaredColumn.Kind;
import io.redolent.simulator.value.Type;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the catalog says of a table. DDL changes this, and {@link #apply} then shapes the table's rows by it. */
final class Definition {
    /** In the order of INTCOL#. */
    final List<DeclaredColumn> columns = new ArrayList<>();

    /** Visible and virtual columns, in the order of COL#. */
    final List<DeclaredColumn> shown = new ArrayList<>();

    final List<Constraint> constraints = new ArrayList<>();
    final List<Index> indexes = new ArrayList<>();
    final Partitions partitions;
    final LocalDateTime created;
    boolean segmentDeferred;

    /** The name that it had, while it is in the recycle bin. */
    @Nullable
    String droppedAs;

    int guardBits;

    private final Table table;
    private int lastIdentity;

    Definition(Table table) {
        this.table = table;
        TableSpec spec = table.spec;
        partitions = new Partitions(table);
        created = table.database.catalog.now();
        segmentDeferred = spec.segmentDeferred;
        for (Column column : table.columns()) {
            DeclaredColumn declared = add(column.name(), column.type(), Kind.VISIBLE, column.segment());
            declared.notNull = column.notNull();
            shown.add(declared);
        }
        if (table.index != null) {
            String name = spec.indexOrganised ? "SYS_IOT_TOP_" + table.objectId() : spec.name + "_KEY";
            indexes.add(new Index(name, table.index, named(spec.key), true));
            constrain(name, spec.primaryKey ? Constraint.PRIMARY_KEY : Constraint.UNIQUE, named(spec.key));
        }
        if (spec.logging != Logging.MINIMAL) {
            constrain("", spec.logging == Logging.ALL ? Constraint.LOG_ALL : Constraint.LOG_PRIMARY_KEY, List.of());
        }
    }

    DeclaredColumn add(String name, Type type, Kind kind, int segment) {
        DeclaredColumn column = new DeclaredColumn(name, type, kind, segment, ++lastIdentity);
        columns.add(column);
        return column;
    }

    void constrain(String name, int type, List<DeclaredColumn> of) {
        boolean always = type == Constraint.LOG_ALL || type == Constraint.LOG_PRIMARY_KEY;
        int defer = always ? Constraint.ALWAYS : of.isEmpty() ? 0 : Constraint.VALIDATED;
        constraints.add(new Constraint(table.database.catalog.nextConstraint(), name, type, defer, of, List.of()));
    }

    DeclaredColumn named(String name) {
        return columns.stream()
                .filter(column -> column.name.equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(table + " has no column " + name));
    }

    List<DeclaredColumn> named(List<String> names) {
        return names.stream().map(this::named).toList();
    }

    List<DeclaredColumn> ofKind(Kind kind) {
        return columns.stream().filter(column -> column.kind == kind).toList();
    }

    /** INTCOL#. */
    int internalNumber(DeclaredColumn column) {
        return columns.indexOf(column) + 1;
    }

    /** COL#, which is 0 for a hidden column. */
    int number(DeclaredColumn column) {
        return shown.indexOf(column) + 1;
    }

    int storedCount() {
        return (int) columns.stream().filter(column -> column.segment >= 0).count();
    }

    /** The first place in the stored row, from this one on, that holds no LOB. Unused columns count. */
    int nextWithoutLob(int segment) {
        boolean isLob = columns.stream().anyMatch(column -> column.segment == segment && column.type.isLob());
        return isLob ? nextWithoutLob(segment + 1) : segment;
    }

    boolean has(int constraintType) {
        return constraints.stream().anyMatch(constraint -> constraint.type() == constraintType);
    }

    /** Takes over the identities of the columns of the same name, as the successor of another table. */
    void succeed(Definition older) {
        lastIdentity = older.lastIdentity;
        for (DeclaredColumn column : columns) {
            column.identity = older.columns.stream()
                    .filter(old -> old.name.equals(column.name))
                    .map(old -> old.identity)
                    .findFirst()
                    .orElseGet(() -> ++lastIdentity);
        }
    }

    void apply() {
        Index key = keyIndex();
        table.index = key == null ? null : key.segment();
        table.spec.key.clear();
        if (key != null) {
            key.columns().forEach(column -> table.spec.key.add(column.name));
        }
        Logging own =
                has(Constraint.LOG_ALL) ? Logging.ALL : has(Constraint.LOG_PRIMARY_KEY) ? Logging.KEY : Logging.MINIMAL;
        table.spec.logging = Collections.max(List.of(own, table.database.catalog.loggingOf(table.owner())));
        table.define(selectable().stream().map(this::asColumn).toList(), storedCount());
    }

    /** The columns that a change has: the visible ones that are stored, then the invisible ones. */
    List<DeclaredColumn> selectable() {
        return Stream.concat(shown.stream().filter(column -> column.segment >= 0), ofKind(Kind.INVISIBLE).stream())
                .toList();
    }

    /** The segment columns that an update logs, given those that the table's level of logging asks for. */
    BitSet logged(BitSet byLevel, BitSet assigned) {
        BitSet logged = (BitSet) byLevel.clone();
        if (guardBits > 0 && table.logsAllColumns()) {
            ofKind(Kind.GUARD).forEach(guard -> logged.set(guard.segment));
        }
        for (Constraint group : constraints) {
            if (group.type() == Constraint.LOG_GROUP
                    && ((group.defer() & Constraint.ALWAYS) != 0 || touches(assigned, group.columns()))) {
                group.columns().stream()
                        .filter(column -> !group.noLog().contains(column))
                        .forEach(column -> logged.set(column.segment));
            } else if (group.type() == Constraint.LOG_UNIQUE) {
                indexes.stream()
                        .filter(index -> index.unique() && !index.isFunctionBased())
                        .filter(index -> touches(assigned, index.columns()))
                        .forEach(index -> index.columns().forEach(column -> logged.set(column.segment)));
            }
        }
        return logged;
    }

    /** The primary key's, else the best unique one that has a NOT NULL column. */
    private @Nullable Index keyIndex() {
        return indexes.stream()
                .filter(index -> index.unique() && !index.isFunctionBased())
                .filter(index -> index.columns().stream().anyMatch(column -> column.notNull))
                .min(Comparator.comparing((Index index) -> !isPrimary(index))
                        .thenComparing(index -> index.columns().stream().anyMatch(column -> !column.notNull))
                        .thenComparing(index -> index.columns().size()))
                .orElse(null);
    }

    private boolean isPrimary(Index index) {
        return constraints.stream()
                .anyMatch(key ->
                        key.type() == Constraint.PRIMARY_KEY && key.name().equals(index.name()));
    }

    private Column asColumn(DeclaredColumn column) {
        int guard = column.guardBit < 0 ? -1 : ofKind(Kind.GUARD).get(0).segment;
        Column.AddedDefault added = column.addedDefault == null
                ? null
                : new Column.AddedDefault(column.addedDefault, guard, column.guardBit);
        return new Column(column.name, column.type, column.notNull, column.segment, added);
    }

    private static boolean touches(BitSet assigned, List<DeclaredColumn> group) {
        return group.stream().anyMatch(column -> assigned.get(column.segment));
    }
}
