package io.redolent.simulator;

import io.redolent.simulator.CatalogRows.Wanted;
import io.redolent.simulator.value.Cell;
import io.redolent.simulator.value.Type;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The SYS tables that describe the others and themselves. They are tables of the model, with rows and ROWIDs. */
final class Catalog {
    static final int USERS_TABLESPACE = 4;
    private static final int FIRST_USER = 107;

    /** The keys by which LogMiner follows catalog rows, where they are not just OBJ#. */
    private static final Map<String, String> LOGICAL_KEYS = Map.of(
            "COL$", "INTCOL#",
            "LOB$", "INTCOL#",
            "ICOL$", "OBJ# INTCOL#",
            "CDEF$", "CON#",
            "CCOL$", "CON# INTCOL#",
            "ECOL$", "TABOBJ# COLNUM",
            "TABPART$", "OBJ# BO#",
            "TABSUBPART$", "OBJ# POBJ#",
            "USER$", "USER#",
            "TS$", "TS#");

    Logging databaseLogging = Logging.MINIMAL;

    /** Whether an update of a catalog row logs its whole key, or only that of its cluster. */
    boolean logsKeys = true;

    private final Database database;
    private final Map<String, Table> tables = new LinkedHashMap<>();
    private final Map<String, Row> users = new LinkedHashMap<>();
    private final Map<String, Logging> schemaLogging = new HashMap<>();
    private final Map<Table, Map<List<Object>, Row>> described = new HashMap<>();
    private int lastConstraint = 8000;

    Catalog(Database database) {
        this.database = database;
    }

    void bootstrap() {
        CatalogLayouts.create(database).forEach(table -> tables.put(table.name(), table));
        insert(null, "TS$", "TS#", 0, "NAME", "SYSTEM", "BLOCKSIZE", Space.BLOCK_SIZE, "FLAGS", 0);
        insert(null, "TS$", "TS#", USERS_TABLESPACE, "NAME", "USERS", "BLOCKSIZE", Space.BLOCK_SIZE, "FLAGS", 33);
        users.put("SYS", insert(null, "USER$", "USER#", 0, "NAME", "SYS", "TYPE#", 1, "SPARE1", 256));
        tables.values().forEach(table -> describe(null, table));
    }

    Table table(String name) {
        return Objects.requireNonNull(tables.get(name), name);
    }

    List<Table> tables() {
        return List.copyOf(tables.values());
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

    /** Brings the table's catalog rows up to date with its definition. */
    void describe(@Nullable Transaction transaction, Table table) {
        Map<List<Object>, Row> rows = described.computeIfAbsent(table, unused -> new LinkedHashMap<>());
        Map<List<Object>, Wanted> wanted = new CatalogRows(table).all();
        for (List<Object> subject : List.copyOf(rows.keySet())) {
            if (!wanted.containsKey(subject)) {
                delete(transaction, Objects.requireNonNull(rows.remove(subject)));
            }
        }
        wanted.forEach((subject, row) -> rows.put(subject, write(transaction, rows.get(subject), row)));
    }

    /** Deletes the table's catalog rows, its OBJ$ row last. */
    void forget(@Nullable Transaction transaction, Table table) {
        List<Row> rows =
                new ArrayList<>(Objects.requireNonNull(described.remove(table)).values());
        Collections.reverse(rows);
        rows.forEach(row -> delete(transaction, row));
    }

    boolean describes(Table table) {
        return described.containsKey(table);
    }

    Row columnRow(Table table, DeclaredColumn column) {
        return Objects.requireNonNull(
                Objects.requireNonNull(described.get(table)).get(List.of("COL$", column)));
    }

    /** The table's own row of OBJ$. */
    Row objectRow(Table table) {
        return Objects.requireNonNull(described.get(table)).values().iterator().next();
    }

    int user(String name) {
        return Integer.parseInt(Objects.requireNonNull(userRow(name).get("USER#")));
    }

    Set<String> users() {
        return users.keySet();
    }

    void addUser(@Nullable Transaction transaction, String name, String passwordHash) {
        int id = FIRST_USER + users.size() - 1;
        users.put(
                name,
                insert(
                        transaction,
                        "USER$",
                        "USER#",
                        id,
                        "NAME",
                        name,
                        "TYPE#",
                        1,
                        "SPARE1",
                        0,
                        "SPARE4",
                        passwordHash));
    }

    void logSchema(@Nullable Transaction transaction, String owner, Logging level) {
        schemaLogging.put(owner, level);
        int bits = level == Logging.ALL ? 0x8 : level == Logging.KEY ? 0x1 : 0;
        users.put(owner, write(transaction, userRow(owner), new Wanted("USER$", Map.of("SPARE1", bits))));
    }

    /** What the database and the schema ask of every table of this owner. */
    Logging loggingOf(String owner) {
        return owner.equals("SYS")
                ? Logging.MINIMAL
                : Collections.max(List.of(databaseLogging, schemaLogging.getOrDefault(owner, Logging.MINIMAL)));
    }

    /** The segment columns that an update of this table logs because it is one of the catalog. */
    BitSet loggedKey(Table table) {
        BitSet key = new BitSet();
        if (tables.get(table.name()) == table && (logsKeys || table.name().equals("IND$"))) {
            for (String column : LOGICAL_KEYS.getOrDefault(table.name(), "OBJ#").split(" ", -1)) {
                key.set(table.column(column).segment());
            }
        }
        return key;
    }

    int nextConstraint() {
        return ++lastConstraint;
    }

    LocalDateTime now() {
        return LocalDateTime.ofInstant(database.now(), ZoneOffset.UTC).withNano(0);
    }

    private Row userRow(String name) {
        return Objects.requireNonNull(users.get(name), () -> "No user " + name);
    }

    private Row write(@Nullable Transaction transaction, @Nullable Row row, Wanted wanted) {
        if (row == null) {
            return insert(transaction, wanted.table(), assignments(wanted.values(), name -> true));
        }
        Predicate<String> differs = name ->
                !Objects.equals(row.get(name), text(row, name, wanted.values().get(name)));
        if (wanted.values().keySet().stream().noneMatch(differs)) {
            return row;
        }
        boolean isObject = wanted.table().equals("OBJ$");
        if (transaction == null || (isObject && differs.test("NAME"))) {
            // Oracle renames an object by deleting its row and inserting it again.
            Map<String, @Nullable Object> values =
                    new LinkedHashMap<>(row.state().image(row.table.columns()));
            values.putAll(wanted.values());
            delete(transaction, row);
            return insert(transaction, wanted.table(), assignments(values, name -> true));
        }
        boolean listsAll = database.random.nextInt(4) == 0;
        Predicate<String> unchangedButListed = name -> listsAll
                ? row.table.column(name).segment() >= row.table.spec.clusterColumns
                        && row.table.column(name).type().isBounded()
                : isObject && name.endsWith("OBJ#");
        transaction.update(row, assignments(wanted.values(), differs.or(unchangedButListed)));
        return row;
    }

    private @Nullable String text(Row row, String column, @Nullable Object value) {
        Type type = row.table.column(column).type();
        Cell cell = database.encoder.cell(type, value);
        return cell == null ? null : cell.text(type);
    }

    private static void delete(@Nullable Transaction transaction, Row row) {
        if (transaction == null) {
            row.table.remove(row);
        } else {
            transaction.delete(row);
        }
    }

    private static @Nullable Object[] assignments(Map<String, @Nullable Object> values, Predicate<String> listed) {
        List<@Nullable Object> assignments = new ArrayList<>();
        values.forEach((name, value) -> {
            if (listed.test(name)) {
                Collections.addAll(assignments, name, value);
            }
        });
        return assignments.toArray();
    }
}
