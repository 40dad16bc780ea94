package io.redolent.connector;

import static org.assertj.core.api.Assertions.assertThat;

import io.redolent.simulator.Database;
import io.redolent.simulator.Logging;
import io.redolent.simulator.Row;
import io.redolent.simulator.Table;
import io.redolent.simulator.Transaction;
import io.redolent.simulator.value.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeysTest {
    @TempDir
    Path directory;

    private Database database;
    private Table table;
    private final Map<Object, Object> consumer = new HashMap<>();

    @BeforeEach
    void open() {
        database = Database.builder(directory).open();
    }

    /** Row i has the key i, from 1, and the consumer already has it. */
    private List<Row> start(int rows) {
        table = database.table("T")
                .primaryKey("ID", Type.number(9, 0))
                .column("N", Type.varchar2(20))
                .create();
        return IntStream.rangeClosed(1, rows)
                .mapToObj(id -> {
                    consumer.put(id, "row " + id);
                    return table.preload(id, "row " + id);
                })
                .toList();
    }

    private List<SourceRecord> commit(Transaction transaction) {
        long scn = transaction.commit();
        database.close();
        return Worker.on(database)
                .with("spill.directory", directory.resolve("spill"))
                .readThrough(scn);
    }

    private void assertConsumerEndsRight(List<SourceRecord> records) {
        for (SourceRecord record : records) {
            Object id = ((Struct) record.key()).get("ID");
            Struct after = record.value() == null ? null : Records.value(record).getStruct("after");
            consumer.compute(id, (key, old) -> after == null ? null : after.get("N"));
        }
        assertThat(consumer)
                .isEqualTo(table.rows().stream()
                        .collect(Collectors.toMap(row -> Integer.valueOf(row.get("ID")), row -> row.get("N"))));
    }

    @Test
    void aChangedKeyGivesADeleteATombstoneAndACreate() {
        List<Row> rows = start(2);
        Transaction transaction = database.begin();
        transaction.update(rows.get(0), "ID", 7);
        transaction.delete(rows.get(1));

        List<SourceRecord> records = commit(transaction);

        assertThat(Records.opsAndKeys(records)).containsExactly("d 1", "tombstone 1", "c 7", "d 2", "tombstone 2");
        assertThat(records.get(0).headers().lastWithName("__debezium.newkey").value())
                .isEqualTo(records.get(2).key());
        assertThat(records.get(2).headers().lastWithName("__debezium.oldkey").value())
                .isEqualTo(records.get(0).key());
    }

    @Test
    void aRowThatTakesAKeyWaitsForItsOwnerToLeave() {
        List<Row> rows = start(2);
        Transaction transaction = database.begin();
        transaction.update(rows.get(0), "ID", 2);
        transaction.update(rows.get(0), "N", "moved");
        transaction.update(rows.get(1), "ID", 1);

        List<SourceRecord> records = commit(transaction);

        assertThat(Records.opsAndKeys(Records.changes(records))).containsExactly("d 1", "d 2", "c 1", "c 2", "u 2");
        assertConsumerEndsRight(records);
    }

    @Test
    void aKeyInsertedAgainBeforeItsOwnerIsDeletedSurvives() {
        List<Row> rows = start(1);
        Transaction transaction = database.begin();
        transaction.insert(table, 1, "new");
        transaction.update(rows.get(0), "N", "old");
        transaction.delete(rows.get(0));

        assertConsumerEndsRight(commit(transaction));
    }

    @Test
    void aRowInsertedAndDeletedInOneTransactionIsSent() {
        start(0);
        Transaction transaction = database.begin();
        transaction.delete(transaction.insert(table, 1, "brief"));

        assertThat(Records.opsAndKeys(commit(transaction))).containsExactly("c 1", "d 1", "tombstone 1");
    }

    /** Each round is one statement that permutes keys in any row order, among inserts, updates and deletes. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void anyStatementsThatEachLeaveKeysUniqueEndRight(long seed) {
        Random random = new Random(seed);
        List<Row> rows = new ArrayList<>(start(12));
        Transaction transaction = database.begin();
        for (int round = 0; round < 6; round++) {
            Collections.shuffle(rows, random);
            List<Row> touched = List.copyOf(rows.subList(0, 6));
            List<Integer> keys = new ArrayList<>(
                    touched.stream().map(row -> Integer.valueOf(row.get("ID"))).toList());
            keys.add(100 + round);
            Collections.shuffle(keys, random);
            rows.add(transaction.insert(table, keys.remove(0), "new " + round));
            for (Row row : touched.subList(1, 6)) {
                transaction.update(row, "ID", keys.remove(0), "N", "value " + random.nextInt());
            }
            transaction.delete(touched.get(0));
            rows.remove(touched.get(0));
        }

        assertConsumerEndsRight(commit(transaction));
    }

    @Test
    void aShiftTooLargeForTheHeapTableEndsRightAndLeavesNoFile() throws IOException {
        List<Row> rows = start(45_000);
        Transaction transaction = database.begin();
        for (int i = 0; i < rows.size(); i++) {
            transaction.update(rows.get(i), "ID", i + 2);
        }

        assertConsumerEndsRight(commit(transaction));
        try (Stream<Path> left = Files.list(directory.resolve("spill"))) {
            assertThat(left.map(Path::toString)).noneMatch(name -> name.contains("redolent-keys"));
        }
    }

    @Test
    @Tag("fault-34")
    void aUniqueKeyStandsInAndIsFilledForEveryOperation() {
        table = database.table("T")
                .column("A", Type.varchar2(9))
                .uniqueKey("B", Type.number(9, 0))
                .logging(Logging.KEY)
                .create();
        Transaction transaction = database.begin();
        Row row = transaction.insert(table, "a", 5);
        transaction.update(row, "A", "b");
        transaction.delete(row);
        long scn = transaction.commit();
        database.close();

        assertThat(Records.opsAndKeys(
                        Worker.on(database).with("partial.rows", "mark").readThrough(scn)))
                .containsExactly("c 5", "u 5", "d 5", "tombstone 5");
    }

    @Test
    @Tag("fault-34")
    void aKeyThatIsNotLoggedStopsWithTheStatementThatFixesIt() {
        table = database.table("T")
                .column("A", Type.NUMBER)
                .uniqueKey("B", Type.NUMBER)
                .logging(Logging.MINIMAL)
                .create();
        database.begin().commit();
        database.close();

        assertThat(Worker.on(database).with("partial.rows", "mark").failure())
                .contains("APP.T", "ALTER TABLE", "ADD SUPPLEMENTAL LOG");
    }

    @Test
    void aTableWithNoKeyIsKeyedByItsColumnsExceptExcludedOnes() {
        table = database.table("T")
                .column("A", Type.number(9, 0))
                .column("B", Type.varchar2(9))
                .column("SECRET", Type.varchar2(9))
                .create();
        Transaction transaction = database.begin();
        transaction.update(transaction.insert(table, 1, null, "s"), "B", "x");
        long scn = transaction.commit();
        database.close();

        assertThat(Records.opsAndKeys(Worker.on(database)
                        .with("column.exclude.list", "app.t.secret")
                        .with("tombstones.on.delete", false)
                        .readThrough(scn)))
                .containsExactly("c 1,null", "d 1,null", "c 1,x");
    }

    @Test
    void chosenKeyColumnsAreMatchedInAnyCaseAndAMissingOneStops() {
        start(0);
        Transaction transaction = database.begin();
        transaction.insert(table, 1, "a");
        long scn = transaction.commit();
        database.close();

        SourceRecord record = Worker.on(database)
                .with("message.key.columns", " app.t : n , id ")
                .readThrough(scn)
                .get(0);

        assertThat(record.keySchema().fields()).map(field -> field.name()).containsExactly("N", "ID");
        assertThat(Worker.on(database).with("message.key.columns", "APP.T:NOPE").failure())
                .contains("NOPE");
    }
}
