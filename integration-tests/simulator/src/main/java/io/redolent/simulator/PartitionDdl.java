package io.redolent.simulator;

import io.redolent.simulator.Partitions.Partition;
import io.redolent.simulator.SchemaEvent.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Partition maintenance. A table's first partitions are named P0, P1 and so on. Only those of a range table can be
 * added, dropped, split or exchanged. Each statement returns its commit SCN.
 */
public final class PartitionDdl {
    private final Table table;
    private final Partitions partitions;
    private final Storage storage;
    private final Space space;

    PartitionDdl(Table table) {
        this.table = table;
        this.partitions = table.definition.partitions;
        this.storage = new Storage(table);
        this.space = table.database.space;
    }

    public List<String> names() {
        return partitions.list.stream().map(Partition::name).toList();
    }

    /** {@link Long#MAX_VALUE} stands for MAXVALUE. */
    public long add(String name, long below) {
        DdlTransaction ddl = begin();
        partitions.add(partitions.list.size(), new Partition(name, Long.MIN_VALUE, below));
        return commit(ddl, "ADD", name, " VALUES LESS THAN (" + Sql.bound(below) + ")");
    }

    public long drop(String name) {
        DdlTransaction ddl = begin().expect(Kind.RELOAD_NEEDED, table);
        rowsOf(name).forEach(table::remove);
        partitions.remove(partitions.indexOf(name));
        return commit(ddl, "DROP", name, "");
    }

    public long truncate(String name) {
        DdlTransaction ddl = begin().expect(Kind.RELOAD_NEEDED, table);
        rowsOf(name).forEach(table::remove);
        renew(name);
        return commit(ddl, "TRUNCATE", name, "");
    }

    public long move(String name) {
        DdlTransaction ddl = begin();
        List<Row> rows = rowsOf(name);
        renew(name);
        storage.copy(rows, ddl.transaction);
        return commit(ddl, "MOVE", name, "");
    }

    public long rename(String name, String newName) {
        DdlTransaction ddl = begin();
        int index = partitions.indexOf(name);
        Partition old = partitions.list.get(index);
        partitions.list.set(index, new Partition(newName, old.low(), old.high()));
        return commit(ddl, "RENAME", name, " TO " + Sql.quoted(newName));
    }

    /** The values below {@code at} go to a new partition. Both halves are copied to new segments. */
    public long split(String name, long at, String lowerName) {
        DdlTransaction ddl = begin();
        List<Row> rows = rowsOf(name);
        renew(name);
        partitions.add(partitions.indexOf(name), new Partition(lowerName, Long.MIN_VALUE, at));
        storage.copy(rows, ddl.transaction);
        String into = "(PARTITION " + Sql.quoted(lowerName) + ", PARTITION " + Sql.quoted(name) + ")";
        return commit(ddl, "SPLIT", name, " AT (" + at + ") INTO " + into);
    }

    /** Swaps segments with a plain table of the same columns, whose rows belong in that partition. */
    public long exchange(String name, Table other) {
        DdlTransaction ddl = DdlTransaction.on(table.database, table, other)
                .expect(Kind.RELOAD_NEEDED, table)
                .expect(Kind.RELOAD_NEEDED, other);
        List<Row> leaving = rowsOf(name);
        List<@Nullable Object[]> outgoing = new Storage(other).valuesOf(leaving);
        List<@Nullable Object[]> incoming = storage.valuesOf(other.rows());
        leaving.forEach(table::remove);
        other.rows.clear();

        int index = partitions.indexOf(name);
        Segment part = table.partitions.get(index);
        table.partitions.set(index, new Segment(space, part.objectId, other.segment.dataObjectId));
        other.segment = new Segment(space, other.objectId(), part.dataObjectId);
        other.definition.segmentDeferred = false;
        incoming.forEach(values -> table.preload(values));
        outgoing.forEach(values -> other.preload(values));
        return commit(ddl.describe(other), "EXCHANGE", name, " WITH TABLE " + Sql.name(other));
    }

    private DdlTransaction begin() {
        return DdlTransaction.on(table.database, table);
    }

    private List<Row> rowsOf(String name) {
        return storage.rowsIn(table.partitions.get(partitions.indexOf(name)));
    }

    private void renew(String name) {
        int index = partitions.indexOf(name);
        table.partitions.set(index, table.partitions.get(index).renewed(space));
    }

    private long commit(DdlTransaction ddl, String verb, String name, String rest) {
        String level = table.spec.subpartitions > 0 ? "SUBPARTITION" : "PARTITION";
        String text = "ALTER TABLE %s %s %s %s%s".formatted(Sql.name(table), verb, level, Sql.quoted(name), rest);
        return ddl.describe(table, DdlMarker.ALTER_TABLE, text).commit();
    }
}
