package io.redolent.benchmarks.decode;

import io.redolent.simulator.Database;
import io.redolent.simulator.Row;
import io.redolent.simulator.Session;
import io.redolent.simulator.Table;
import io.redolent.simulator.TableSpec;
import io.redolent.simulator.Transaction;
import io.redolent.simulator.value.Cell;
import io.redolent.simulator.value.CharacterSet;
import io.redolent.simulator.value.Encoder;
import io.redolent.simulator.value.RandomValues;
import io.redolent.simulator.value.Type;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the transactions of a {@link RedoLoad}. Values come from pools that are encoded once. */
public final class LoadWriter {
    /** Except in a bulk load. */
    public static final int CHANGES_PER_ROUND = 40;

    private static final int POOL = 8192;
    private static final int SESSIONS = 8;
    private static final int ROWS_KEPT = 500;
    private static final List<Type> TYPES = List.of(
            Type.number(9, 0),
            Type.varchar2(30),
            Type.number(12, 2),
            Type.DATE,
            Type.varchar2(10),
            Type.timestamp(6),
            Type.number(5, 0),
            Type.varchar2(60),
            Type.number(10, 4));

    private final Database database;
    private final RedoLoad load;
    private final SplittableRandom random = new SplittableRandom(1);
    private final Cell[][] pools = new Cell[TYPES.size()][POOL];
    private final Table captured;
    private final Table other;
    private final List<Client> clients = new ArrayList<>();
    private long lastId;

    /** A session keeps to rows of its own, so that it never waits for a lock. */
    private record Client(Session session, List<Row> capturedRows, List<Row> otherRows) {}

    public LoadWriter(Database database, RedoLoad load) {
        this.database = database;
        this.load = load;
        Encoder encoder = new Encoder(CharacterSet.AL32UTF8);
        RandomValues values = new RandomValues(random, encoder, false);
        for (int i = 0; i < pools.length; i++) {
            Type type = TYPES.get(i);
            Arrays.setAll(pools[i], unused -> encoder.cell(type, values.next(type)));
        }
        captured = columns(database.table("ORDERS")).create();
        other = columns(database.table("AUDIT_TRAIL")).unlisted().create();
        for (int i = 0; i < SESSIONS; i++) {
            Client client = new Client(database.session("APP", "client " + i), new ArrayList<>(), new ArrayList<>());
            for (int n = 0; n < ROWS_KEPT; n++) {
                client.capturedRows().add(captured.preload(newRow()));
                client.otherRows().add(other.preload(newRow()));
            }
            clients.add(client);
        }
    }

    public void round() {
        if (load == RedoLoad.BULK) {
            bulk();
            return;
        }
        List<Transaction> open =
                clients.stream().map(client -> client.session().begin()).toList();
        for (int i = 0; i < CHANGES_PER_ROUND; i++) {
            int session = i < SESSIONS ? i : random.nextInt(SESSIONS);
            boolean elsewhere = load == RedoLoad.UNCAPTURED && random.nextInt(100) > 0;
            Client client = clients.get(session);
            statement(
                    open.get(session),
                    elsewhere ? other : captured,
                    elsewhere ? client.otherRows() : client.capturedRows());
        }
        open.forEach(Transaction::commit);
        if (random.nextInt(200) == 0) {
            database.advanceTime(Duration.ofSeconds(1));
        }
    }

    private void bulk() {
        Transaction transaction = database.begin();
        for (int batch = 0; batch < 40; batch++) {
            transaction.insertAll(
                    captured, Stream.generate(this::newRow).limit(500).toList());
        }
        transaction.commit();
        captured.forgetRows();
        database.advanceTime(Duration.ofSeconds(1));
    }

    private void statement(Transaction transaction, Table table, List<Row> rows) {
        int index = random.nextInt(rows.size());
        int choice = load == RedoLoad.WIDE ? 0 : random.nextInt(10);
        if (choice < 4) {
            int first = random.nextInt(1, table.columns().size() - 2);
            Object[] assignments = new Object[6];
            for (int i = 0; i < 3; i++) {
                assignments[2 * i] = table.columns().get(first + i).name();
                assignments[2 * i + 1] = value(first + i);
            }
            transaction.update(rows.get(index), assignments);
        } else if (choice < 8 || rows.size() < ROWS_KEPT) {
            rows.add(transaction.insert(table, newRow()));
        } else {
            Collections.swap(rows, index, rows.size() - 1);
            transaction.delete(rows.remove(rows.size() - 1));
        }
    }

    private TableSpec columns(TableSpec spec) {
        spec.primaryKey("ID", Type.number(18, 0));
        for (int i = 1; i < width(); i++) {
            spec.column("COLUMN_" + (i + 1), TYPES.get((i - 1) % TYPES.size()));
        }
        return spec;
    }

    private int width() {
        return load == RedoLoad.WIDE ? 60 : 10;
    }

    private @Nullable Object[] newRow() {
        Object[] row = new Object[width()];
        row[0] = ++lastId;
        for (int i = 1; i < row.length; i++) {
            row[i] = value(i);
        }
        return row;
    }

    /** One value in twenty is NULL, but never the last. */
    private @Nullable Cell value(int column) {
        return column < width() - 1 && random.nextInt(20) == 0
                ? null
                : pools[(column - 1) % pools.length][random.nextInt(POOL)];
    }
}
