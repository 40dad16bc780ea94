package io.redolent.simulator;

import io.redolent.simulator.value.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** The tables that a random workload needs for the database's shapes. The first column of each is its ID. */
final class WorkloadTables {
    private final Database database;
    private final List<Table> tables = new ArrayList<>();

    private WorkloadTables(Database database) {
        this.database = database;
    }

    static List<Table> create(Database database) {
        WorkloadTables all = new WorkloadTables(database);
        all.tables.add(all.keyed("CUSTOMERS").create());
        all.tables.add(
                plain(all.id("ORDERS").primaryKey("LINE", Type.number(9, 0))).create());
        all.addKeys();
        all.addTypes();
        all.addStorage();
        all.addLobs();
        return all.tables;
    }

    private void addKeys() {
        add(Shape.KEY_LOGGING, () -> keyed("ACCOUNTS").logging(Logging.KEY));
        add(Shape.NO_PRIMARY_KEY, () -> plain(database.table("CODES").uniqueKey("ID", Type.number(18, 0))));
        add(
                Shape.NO_PRIMARY_KEY,
                () -> plain(database.table("EVENTS").notNull("ID", Type.number(18, 0)))
                        .logging(Logging.KEY));
    }

    private void addTypes() {
        add(
                Shape.SCALAR_TYPES,
                () -> typed(
                        "SCALARS",
                        Type.NUMBER,
                        Type.FLOAT,
                        Type.BINARY_FLOAT,
                        Type.BINARY_DOUBLE,
                        Type.DATE,
                        Type.timestamp(9),
                        Type.timestampWithTimeZone(6),
                        Type.INTERVAL_YEAR_TO_MONTH,
                        Type.INTERVAL_DAY_TO_SECOND,
                        Type.character(12),
                        Type.nchar(8),
                        Type.nvarchar2(40),
                        Type.raw(300)));
        add(
                Shape.RARE_TYPES,
                () -> typed("RARITIES", Type.BOOLEAN, Type.ROWID, Type.UROWID, Type.timestampWithLocalTimeZone(9)));
    }

    private void addStorage() {
        Type large = Type.varchar2(4000);
        add(Shape.WIDE_ROWS, () -> wide("WIDE", 300));
        add(Shape.WIDE_ROWS, () -> wide("WIDEST", 1100).logging(partialIfAllowed()));
        add(Shape.SPLIT_VALUES, () -> typed("LETTERS", large, Type.DATE, large, large, Type.raw(2000), large, large));
        add(
                Shape.SPLIT_VALUES,
                () -> typed("ARCHIVE", Type.LONG, Type.DATE, large).logging(partialIfAllowed()));
        add(Shape.ROW_DEPENDENCIES, () -> keyed("DEPENDENT").rowDependencies());
        add(Shape.CLUSTERS, () -> keyed("DEPARTMENTS").clustered(1));
        add(
                Shape.CLUSTERS,
                () -> keyed("STAFF")
                        .clusteredWith(tables.get(tables.size() - 1))
                        .logging(partialIfAllowed()));
        add(Shape.PARTITIONS, () -> keyed("SALES").partitionedBy("CREATED", 3, 0));
        add(Shape.PARTITIONS, () -> keyed("VISITS").partitionedBy("NAME", 2, 2));
        add(Shape.COMPRESSION, () -> keyed("PACKED").compressed());
        add(
                Shape.INDEX_ORGANISED,
                () -> plain(id("LOOKUP").primaryKey("CODE", Type.varchar2(200))).indexOrganised());
        add(Shape.INDEX_ORGANISED, () -> keyed("SPILLING").overflowAfter(2));
        add(Shape.INDEX_ORGANISED, () -> keyed("SPARSE").overflowAfter(1).logging(partialIfAllowed()));
    }

    private void addLobs() {
        Type[] lobs = {Type.CLOB, Type.varchar2(20), Type.BLOB, Type.NCLOB};
        add(Shape.BASIC_FILE_LOBS, () -> typed("BASIC_FILES", lobs).basicFileLobs());
        add(
                Shape.BASIC_FILE_LOBS,
                () -> typed("BASIC_OUTSIDE", lobs).basicFileLobs().lobsOutOfRow());
        add(Shape.SECURE_FILE_LOBS, () -> typed("SECURE_FILES", lobs));
        add(
                Shape.SECURE_FILE_LOBS,
                () -> typed("SECURE_CACHED", lobs).cachedLobs().logging(partialIfAllowed()));
        add(Shape.LOB_BACKED_TYPES, () -> typed("DOCUMENTS", Type.JSON, Type.VECTOR, Type.varchar2(32_767)));
    }

    private void add(Shape shape, Supplier<TableSpec> spec) {
        if (database.has(shape)) {
            tables.add(spec.get().create());
        }
    }

    private Logging partialIfAllowed() {
        return database.has(Shape.KEY_LOGGING) ? Logging.KEY : Logging.ALL;
    }

    private TableSpec id(String name) {
        return database.table(name).primaryKey("ID", Type.number(18, 0));
    }

    private TableSpec keyed(String name) {
        return plain(id(name));
    }

    private static TableSpec plain(TableSpec spec) {
        return spec.column("NAME", Type.varchar2(60))
                .column("AMOUNT", Type.number(12, 2))
                .column("CREATED", Type.DATE)
                .column("NOTE", Type.varchar2(400));
    }

    private TableSpec typed(String name, Type... types) {
        TableSpec spec = id(name);
        for (Type type : types) {
            spec.column("C" + (spec.columns.size() + 1), type);
        }
        return spec;
    }

    private TableSpec wide(String name, int columns) {
        Type[] types = new Type[columns - 1];
        Arrays.setAll(types, i -> i % 3 == 0 ? Type.varchar2(16) : Type.number(9, 0));
        return typed(name, types);
    }
}
