package io.redolent.simulator;

import io.redolent.simulator.value.Cell;
import io.redolent.simulator.value.Type;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The SYS tables that describe the others and themselves. They are tables of the model, with rows and ROWIDs. */
final class Catalog {
    static final int USERS_TABLESPACE = 4;
    private static final int FIRST_USER = 107;

    private final Database database;
    private final Map<String, Table> tables = new LinkedHashMap<>();
    private final Map<String, Integer> users = new LinkedHashMap<>();
    private int lastConstraint = 8000;

    Catalog(Database database) {
        this.database = database;
    }

    void bootstrap() {
        try (var resource = Objects.requireNonNull(Catalog.class.getResourceAsStream("catalog-tables.txt"))) {
            new String(resource.readAllBytes(), StandardCharsets.US_ASCII)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .forEach(line -> define(List.of(line.split(" ", -1))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        insert(null, "TS$", "TS#", 0, "NAME", "SYSTEM", "BLOCKSIZE", Space.BLOCK_SIZE, "FLAGS", 0);
        insert(null, "TS$", "TS#", USERS_TABLESPACE, "NAME", "USERS", "BLOCKSIZE", Space.BLOCK_SIZE, "FLAGS", 33);
        tables.values().forEach(table -> new CatalogRows(this, null, table).insertAll());
    }

    Table table(String name) {
        return Objects.requireNonNull(tables.get(name), name);
    }

    /** Describes a new table: silently before the logs begin, and later in a transaction of its own. */
    void add(Table table) {
        Transaction transaction = database.isStarted() ? database.begin() : null;
        new CatalogRows(this, transaction, table).insertAll();
        if (transaction != null) {
            transaction.commit();
        }
    }

    /** Adds a row, given as name, value, name, value... With no transaction it was there before the logs began. */
    Row insert(@Nullable Transaction transaction, String tableName, @Nullable Object... assignments) {
        Table table = table(tableName);
        Cell[] cells = new Cell[table.storedCount()];
        for (int i = 0; i < assignments.length; i += 2) {
            table.set(cells, table.column(String.valueOf(assignments[i])), assignments[i + 1]);
        }
        return transaction == null ? table.preload(cells) : transaction.insertCells(table, cells);
    }

    /** The owner's USER#. An owner not seen before is created. */
    int user(@Nullable Transaction transaction, String name) {
        return users.computeIfAbsent(name, unused -> {
            int id = name.equals("SYS") ? 0 : FIRST_USER + users.size() - 1;
            insert(transaction, "USER$", "USER#", id, "NAME", name, "TYPE#", 1, "SPARE1", id == 0 ? 256 : 0);
            return id;
        });
    }

    Set<String> users() {
        return users.keySet();
    }

    int nextConstraint() {
        return ++lastConstraint;
    }

    private void define(List<String> words) {
        TableSpec spec = database.table(words.get(0))
                .owner("SYS")
                .logging(Logging.MINIMAL)
                .unlisted();
        spec.numberInCluster = Integer.parseInt(words.get(3));
        spec.clusterColumns = Math.min(1, spec.numberInCluster);
        List<Column> columns = new ArrayList<>();
        for (String word : words.subList(4, words.size())) {
            String[] parts = word.split(":", -1);
            Type type = type(Integer.parseInt(parts[2]), Integer.parseInt(parts[3]));
            columns.add(new Column(parts[0], type, false, Integer.parseInt(parts[1]) - 1));
        }
        Segment segment = new Segment(database.space, Integer.parseInt(words.get(1)), Integer.parseInt(words.get(2)));
        tables.put(spec.name, new Table(spec, columns, segment));
    }

    private static Type type(int code, int length) {
        return switch (code) {
            case 1 -> Type.varchar2(length);
            case 2 -> Type.NUMBER;
            case 8 -> Type.LONG;
            case 12 -> Type.DATE;
            case 23 -> Type.raw(length);
            case 113 -> Type.BLOB;
            case 180 -> Type.timestamp(6);
            default -> throw new IllegalArgumentException("Type " + code);
        };
    }
}
