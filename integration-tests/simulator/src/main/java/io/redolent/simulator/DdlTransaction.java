package io.redolent.simulator;

import io.redolent.simulator.SchemaEvent.Kind;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One commit of DDL: its catalog row changes, its markers, and the events expected of it. Silent before the logs begin. */
final class DdlTransaction {
    private static final int DDL = 0x1;
    private static final int SPACE_MANAGEMENT = 0x2;
    private static final int RECURSIVE = 0x4;

    final @Nullable Transaction transaction;
    private final Database database;
    private final Map<Table, @Nullable Outline> before = new LinkedHashMap<>();
    private final Map<Table, Kind> rowEvents = new HashMap<>();

    private DdlTransaction(Database database, int sessionFlags) {
        this.database = database;
        this.transaction =
                database.isStarted() ? database.ddl().session(sessionFlags).begin() : null;
    }

    /** Refuses, as Oracle does, a table that an open transaction has changed. */
    static DdlTransaction on(Database database, Table... tables) {
        for (Table table : tables) {
            if (table.rows.stream().anyMatch(row -> row.holder != null)) {
                throw new IllegalStateException(table + " is locked by an open transaction");
            }
        }
        DdlTransaction ddl = new DdlTransaction(database, DDL);
        Stream.of(tables).forEach(table -> ddl.before.put(table, Outline.of(table)));
        return ddl;
    }

    /** Describes a change of storage in a transaction of Oracle's own, which has no marker. */
    static void recursive(Table table) {
        if (table.database.catalog.describes(table)) {
            DdlTransaction space = new DdlTransaction(table.database, SPACE_MANAGEMENT | RECURSIVE);
            space.describe(table);
            if (space.transaction != null) {
                space.transaction.commit();
            }
        }
    }

    /** An ALTER TABLE of one commit that raises the object version. Returns the commit SCN. */
    static long alter(Table table, String clause, Runnable change) {
        return run(table, DdlMarker.ALTER_TABLE, "ALTER TABLE " + Sql.name(table) + " " + clause, change);
    }

    static long run(Table table, int command, String text, Runnable change) {
        DdlTransaction ddl = on(table.database, table);
        change.run();
        table.objectVersion++;
        return ddl.describe(table, command, text).commit();
    }

    DdlTransaction describe(Table table) {
        table.reshape();
        database.catalog.describe(transaction, table);
        return this;
    }

    /** The marker comes before the row changes or after them. */
    DdlTransaction describe(Table table, int command, String text) {
        DdlMarker marker = DdlMarker.on(table, command, text);
        if (transaction != null && database.random.nextBoolean()) {
            return mark(marker).describe(table);
        }
        describe(table);
        if (transaction != null && database.chooses(Shape.NOISE, 3)) {
            failAStatement(transaction, table);
        }
        return mark(marker);
    }

    DdlTransaction mark(DdlMarker marker) {
        if (transaction != null) {
            marker.write(database, transaction.undo);
        }
        return this;
    }

    /** Expects a truncate or a reload of the table. */
    DdlTransaction expect(Kind kind, Table table) {
        rowEvents.put(table, kind);
        return this;
    }

    long commit() {
        if (transaction == null) {
            return database.scn();
        }
        database.ddl().beforeCommit.run();
        long scn = transaction.commit();
        if (database.settings.keepsExpected) {
            before.keySet().forEach(table -> record(scn, transaction.xid(), table));
        }
        return scn;
    }

    private void failAStatement(Transaction open, Table table) {
        Transaction.Savepoint savepoint = open.savepoint();
        open.update(database.catalog.objectRow(table), "OBJ#", table.objectId(), "FLAGS", 0x80);
        open.rollbackTo(savepoint);
    }

    private void record(long scn, String xid, Table table) {
        Outline now = Outline.of(table);
        // Consumers know a table by its name, which a redefinition hands to another object.
        Outline was = before.values().stream()
                .filter(old -> old != null && now != null && old.name().equals(now.name()))
                .findFirst()
                .orElse(before.get(table));
        List<SchemaEvent> events = database.ddl().events;
        if (!Objects.equals(was, now)) {
            Kind kind = was == null ? Kind.CREATE : now == null ? Kind.DROP : Kind.ALTER;
            events.add(new SchemaEvent(scn, kind, was, now, List.of()));
        }
        Kind kind = rowEvents.get(table);
        if (kind != null && now != null) {
            events.add(new SchemaEvent(scn, kind, now, now, table.snapshot()));
        }
        if (kind == Kind.TRUNCATE && now != null) {
            database.expected.add(new Change(scn, xid, "t", table.owner(), table.name(), Map.of(), null, null));
        }
    }
}
