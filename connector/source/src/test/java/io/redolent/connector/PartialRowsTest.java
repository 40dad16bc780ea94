package io.redolent.connector;

import static org.assertj.core.api.Assertions.assertThat;

import io.redolent.simulator.Change;
import io.redolent.simulator.Database;
import io.redolent.simulator.Logging;
import io.redolent.simulator.Row;
import io.redolent.simulator.Shape;
import io.redolent.simulator.Table;
import io.redolent.simulator.Transaction;
import io.redolent.simulator.Workload;
import io.redolent.simulator.value.Type;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PartialRowsTest {
    @TempDir
    Path directory;

    private Database database;

    @BeforeEach
    void open() {
        database = Database.builder(directory).open();
    }

    private Table lobTable() {
        return database.table("T")
                .primaryKey("ID", Type.NUMBER)
                .column("N", Type.varchar2(9))
                .column("DOC", Type.CLOB)
                .create();
    }

    private long insertThen(Table table, Object[] values, Object... assignments) {
        Transaction insert = database.begin();
        Row row = insert.insert(table, values);
        insert.commit();
        Transaction update = database.begin();
        update.update(row, assignments);
        long scn = update.commit();
        database.close();
        return scn;
    }

    @Test
    @Tag("fault-19")
    void aColumnThatIsNotLoggedIsNamedAndDiffersFromNull() {
        Table table = database.table("T")
                .primaryKey("ID", Type.NUMBER)
                .notNull("BORN", Type.DATE)
                .column("N", Type.varchar2(9))
                .logging(Logging.KEY)
                .create();
        long scn = insertThen(table, new Object[] {1, LocalDateTime.of(2000, 1, 1, 0, 0), "a"}, "N", null);

        List<SourceRecord> records =
                Worker.on(database).with("partial.rows", "mark").readThrough(scn);

        assertThat(records.get(0).headers()).isEmpty();
        assertThat(records.get(1)
                        .headers()
                        .lastWithName("__redolent.missing.columns")
                        .value())
                .isEqualTo(List.of("BORN"));
        assertThat(Records.value(records.get(1)).getStruct("after").get("BORN")).isNull();
        assertThat(Records.after(records.get(1))).containsOnlyKeys("ID", "N").containsEntry("N", null);
    }

    @Test
    @Tag("fault-37")
    void anUnchangedLobIsMarkedMissingAndHasNoPlaceholder() {
        long scn = insertThen(lobTable(), new Object[] {1, "a", "long text ".repeat(2000)}, "N", "b");

        List<SourceRecord> records =
                Worker.on(database).with("partial.rows", "mark").readThrough(scn);

        assertThat(Records.after(records.get(0))).containsEntry("DOC", "long text ".repeat(2000));
        assertThat(Records.after(records.get(1))).containsOnlyKeys("ID", "N");
        assertThat(Records.value(records.get(1)).getStruct("after").get("DOC")).isNull();
    }

    @Test
    @Tag("fault-37")
    void aKeyChangeThatLacksItsLobStopsBeforeTheDelete() {
        insertThen(lobTable(), new Object[] {1, "a", "text"}, "ID", 2);
        Worker worker = Worker.on(database).with("partial.rows", "mark");

        assertThat(worker.failure()).contains("APP.T", "DOC", "partial.rows=reselect", "sequence");
        assertThat(Records.opsAndKeys(worker.received)).containsExactly("c 1");
        assertThat(worker.failure()).contains("DOC");
        assertThat(worker.received).hasSize(1);
    }

    @Test
    void aLobThatRedoHoldsOnlyInPartIsNeverMarkedUnchanged() {
        Table table = lobTable();
        Transaction insert = database.begin();
        Row row = insert.insert(table, 1, "a", "x".repeat(40_000));
        insert.commit();
        Transaction patch = database.begin();
        patch.patchLob(row, "DOC", "y" + "x".repeat(39_999));
        patch.commit();
        database.close();

        assertThat(Worker.on(database).with("partial.rows", "mark").failure()).contains("does not hold whole", "DOC");
    }

    @Test
    void failRefusesALobTableUnlessItsLobsAreLeftOut() {
        long scn = insertThen(lobTable(), new Object[] {1, "a", "text"}, "N", "b");
        Worker refused = Worker.on(database);

        assertThat(refused.failure()).contains("APP.T", "DOC", "reselect", "mark", "lob.enabled=false");
        assertThat(refused.received).isEmpty();
        assertThat(Worker.on(database).with("lob.enabled", false).readThrough(scn))
                .hasSize(2)
                .allSatisfy(record -> {
                    assertThat(Records.after(record)).containsOnlyKeys("ID", "N");
                    assertThat(record.headers()).isEmpty();
                });
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void everyShapeOfRedoArrivesAsTheModelExpects(long seed) {
        Set<Shape> shapes = EnumSet.copyOf(Shape.all());
        shapes.removeAll(
                Set.of(Shape.KEY_UPDATES, Shape.NO_PRIMARY_KEY, Shape.PARTIAL_LOB_WRITES, Shape.EXTREME_VALUES));
        Database random = Database.builder(directory.resolve("random"))
                .variedBy(seed)
                .shapes(shapes)
                .open();
        new Workload(random).run(400).commitAll();
        random.close();
        List<Change> expected = random.expected();
        Worker worker = Worker.on(random).with("partial.rows", "mark").with("time.precision.mode", "isostring");

        worker.readThrough(expected.get(expected.size() - 1).commitScn());

        ExpectedRecords.assertSame(worker.received, expected);
    }
}
