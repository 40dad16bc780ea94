package io.redolent.simulator;

import io.redolent.simulator.DeclaredColumn.Kind;
import io.redolent.simulator.KeyDdl.LogData;
import io.redolent.simulator.log.Version;
import io.redolent.simulator.value.RandomValues;
import io.redolent.simulator.value.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The DDL of a {@link Workload}, on tables of its own. Their ID stays first and unique, and some key stays logged. */
final class RandomDdl {
    private static final int MOST_TABLES = 6;
    private static final int MOST_COLUMNS = 12;
    private static final List<Type> TYPES = List.of(
            Type.NUMBER,
            Type.number(9, 2),
            Type.varchar2(30),
            Type.DATE,
            Type.timestamp(6),
            Type.nvarchar2(9),
            Type.raw(9));

    private final Database database;
    private final Ddl ddl;
    private final Workload workload;
    private final SplittableRandom random;
    private final RandomValues values;
    private final List<Table> tables = new ArrayList<>();
    private final List<Table> recycleBin = new ArrayList<>();
    private int lastName;

    RandomDdl(Database database, Workload workload) {
        this.database = database;
        this.ddl = database.ddl();
        this.workload = workload;
        this.random = database.random.split();
        this.values = new RandomValues(random, database.encoder, false);
        adopt(plain().create());
        adopt(plain().deferredSegment().create());
        if (database.has(Shape.PARTITIONS)) {
            adopt(plain().rangePartitionedBy("ID", 100, 400, Long.MAX_VALUE).create());
            adopt(plain().rangePartitionedBy("ID", 100).interval(300).create());
        }
    }

    /** One statement, with row changes to its table before and after. */
    void step() {
        Table table = pick(tables);
        workload.exercise(table);
        workload.release(table);
        switch (random.nextInt(10)) {
            case 0, 1 -> addColumn(table);
            case 2, 3, 4 -> changeColumn(table);
            case 5 -> changeKey(table);
            case 6 -> changeLogging(table);
            case 7 -> changeStorage(table);
            default -> {
                if (table.partitions.isEmpty()) {
                    changeTable(table);
                } else {
                    changePartition(table);
                }
            }
        }
        workload.exercise(tables.contains(table) ? table : tables.get(tables.size() - 1));
    }

    private void addColumn(Table table) {
        ColumnDdl columns = ddl.columns(table);
        Type type = pick(TYPES);
        if (table.columns().size() >= MOST_COLUMNS) {
            changeColumn(table);
            return;
        }
        boolean takesLob = database.has(Shape.SECURE_FILE_LOBS) && table.partitions.isEmpty() && table.lobs.isEmpty();
        switch (random.nextInt(6)) {
            case 0 -> columns.addNotNull(name("C"), type, value(type));
            case 1, 2 -> columns.addWithDefault(name("C"), type, value(type));
            case 3 -> columns.addVirtual(name("V"), Type.NUMBER, "ID + 1");
            case 4 -> columns.add(name("C"), takesLob ? Type.CLOB : type);
            default -> columns.add(name("C"), type);
        }
    }

    private void changeColumn(Table table) {
        ColumnDdl columns = ddl.columns(table);
        Column column = otherColumn(table);
        boolean mayGo = table.columns().size() > 3;
        int choice = random.nextInt(8);
        if (choice < 2 && mayGo) {
            columns.drop(column.name());
        } else if (choice == 2 && mayGo) {
            columns.setUnused(column.name());
        } else if (choice == 3 && table.definition.named(column.name()).kind == Kind.INVISIBLE) {
            columns.visible(column.name());
        } else if (choice == 3 && database.format.version().atLeast(Version.V12_1)) {
            columns.invisible(column.name());
        } else if (choice == 4) {
            columns.modify(column.name(), widened(column.type()));
        } else if (choice == 5 && !table.definition.ofKind(Kind.UNUSED).isEmpty()) {
            columns.dropUnused();
        } else {
            columns.rename(column.name(), name("R"));
        }
    }

    private void changeKey(Table table) {
        KeyDdl keys = ddl.keys(table);
        Definition definition = table.definition;
        Column other = otherColumn(table);
        Optional<Index> extra = definition.indexes.stream()
                .filter(index -> index.name().startsWith("U"))
                .findFirst();
        boolean primary = random.nextBoolean();
        if (primary && definition.has(Constraint.PRIMARY_KEY)) {
            keys.dropPrimaryKey();
        } else if (primary) {
            keys.addPrimaryKey("ID");
        } else if (extra.isPresent() && definition.has(Constraint.UNIQUE)) {
            keys.dropConstraint(extra.get().name());
        } else if (extra.isPresent()) {
            keys.dropIndex(extra.get().name());
        } else if (!other.type().isBounded() || random.nextInt(4) == 0) {
            keys.addFunctionIndex(name("U"), "TO_CHAR(ID)");
        } else if (database.has(Shape.KEY_LOGGING) || random.nextBoolean()) {
            // A checkpoint shows no index, so with key logging its reader could not know what is logged.
            keys.addUniqueConstraint(name("U"), other.name(), "ID");
        } else {
            keys.addUniqueIndex(name("U"), other.name(), "ID");
        }
    }

    private void changeLogging(Table table) {
        KeyDdl keys = ddl.keys(table);
        Definition definition = table.definition;
        Column other = otherColumn(table);
        Optional<Constraint> group = definition.constraints.stream()
                .filter(constraint -> constraint.type() == Constraint.LOG_GROUP)
                .findFirst();
        if (!definition.has(Constraint.LOG_PRIMARY_KEY)) {
            keys.addLogging(LogData.PRIMARY_KEY);
        }
        boolean level = database.has(Shape.KEY_LOGGING) && random.nextInt(3) > 0;
        if (level && definition.has(Constraint.LOG_ALL)) {
            keys.dropLogging(LogData.ALL);
        } else if (level) {
            keys.addLogging(LogData.ALL);
        } else if (group.isPresent()) {
            keys.dropLogGroup(group.get().name());
        } else if (other.type().isBounded()) {
            keys.addLogGroup(name("G"), random.nextBoolean(), other.name(), random.nextBoolean() ? "ID" : "ID NO LOG");
        }
    }

    private void changeStorage(Table table) {
        if (random.nextInt(3) == 0) {
            ddl.truncate(table);
        } else {
            ddl.move(table);
        }
    }

    private void changeTable(Table table) {
        int choice = random.nextInt(7);
        if (choice == 0) {
            ddl.rename(table, name("RENAMED_"));
        } else if (choice == 1) {
            disown(table);
            adopt(ddl.redefine(table, like(table, RandomDdl::widened)));
        } else if (choice == 2 && !recycleBin.isEmpty()) {
            Table dropped = recycleBin.remove(0);
            if (random.nextBoolean()) {
                ddl.purge(dropped);
            } else {
                ddl.flashback(dropped);
                adopt(dropped);
            }
        } else if (tables.size() >= MOST_TABLES) {
            drop(table);
        } else if (random.nextBoolean()) {
            adopt(ddl.createAsSelect(like(table, type -> type), table));
        } else {
            TableSpec spec = plain().owner(random.nextInt(3) == 0 ? name("USER_") : "APP");
            adopt((random.nextBoolean() ? spec.deferredSegment() : spec).create());
        }
    }

    private void drop(Table table) {
        disown(table);
        if (random.nextBoolean()) {
            ddl.purge(table);
        } else {
            ddl.drop(table);
            recycleBin.add(table);
        }
    }

    private void changePartition(Table table) {
        PartitionDdl partitions = ddl.partitions(table);
        List<Partitions.Partition> list = table.definition.partitions.list;
        Partitions.Partition last = list.get(list.size() - 1);
        String name = pick(partitions.names());
        switch (random.nextInt(table.spec.interval == 0 ? 7 : 4)) {
            case 0 -> partitions.truncate(name);
            case 1 -> partitions.move(name);
            case 2 -> partitions.rename(name, name("PART_"));
            case 3 -> exchange(table, name);
            case 4 -> {
                partitions.drop(last.name());
                partitions.add(name("PART_"), Long.MAX_VALUE);
            }
            default -> partitions.split(last.name(), list.get(list.size() - 2).high() + 200, name("PART_"));
        }
    }

    private void exchange(Table table, String partition) {
        Table other = like(table, type -> type).create();
        ddl.partitions(table).exchange(partition, other);
        if (random.nextBoolean()) {
            ddl.partitions(table).exchange(partition, other);
        }
        adopt(other);
    }

    private TableSpec keyed() {
        return database.table(name("CHANGING_")).primaryKey("ID", Type.number(18, 0));
    }

    private TableSpec plain() {
        return keyed().column("NAME", Type.varchar2(30))
                .column("AMOUNT", Type.number(9, 2))
                .column("CREATED", Type.DATE);
    }

    private TableSpec like(Table table, UnaryOperator<Type> types) {
        TableSpec spec = keyed().owner(table.owner());
        table.columns().stream().skip(1).forEach(column -> spec.column(column.name(), types.apply(column.type())));
        return spec;
    }

    private static Type widened(Type type) {
        if (type.kind() == Type.Kind.TEXT && !type.national()) {
            return Type.varchar2(type.length() + 5);
        }
        Integer precision = type.precision();
        return precision == null || precision > 30 ? type : Type.number(precision + 1, 2);
    }

    private Column otherColumn(Table table) {
        return table.columns().get(random.nextInt(1, table.columns().size()));
    }

    private Object value(Type type) {
        return Stream.generate(() -> values.next(type))
                .filter(value -> database.encoder.cell(type, value) != null)
                .findFirst()
                .orElseThrow();
    }

    private void adopt(Table table) {
        tables.add(table);
        workload.tables.add(table);
    }

    private void disown(Table table) {
        tables.remove(table);
        workload.tables.remove(table);
    }

    private String name(String prefix) {
        return prefix + ++lastName;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
