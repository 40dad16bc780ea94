package io.redolent.decoder.stream;

import static org.assertj.core.api.Assertions.assertThat;

import io.redolent.decoder.Scn;
import io.redolent.simulator.Database;
import io.redolent.simulator.Hazard;
import io.redolent.simulator.Table;
import io.redolent.simulator.TableSpec;
import io.redolent.simulator.Transaction;
import io.redolent.simulator.value.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Redo that hides what happened to a captured table stops capture, with nothing sent from beyond it. */
class StopsTest {
    @TempDir
    Path directory;

    private Database database;
    private Table healthy;

    @BeforeEach
    void open() {
        database = Database.builder(directory).open();
        healthy = spec("HEALTHY").create();
    }

    @ParameterizedTest
    @Tag("fault-2")
    @CsvSource({
        "ARRAY_UPDATE, opcode 11.19",
        "NOLOGGING_LOAD, ALTER DATABASE FORCE LOGGING",
        "NOLOGGING_LOB, ALTER DATABASE FORCE LOGGING",
        "LOB_IN_PLACE, a LOB was written in place",
        "HYBRID_COLUMNAR, hybrid columnar compression",
        "UNKNOWN_OPCODE, opcode 11.29",
        "ZERO_XID, belongs to no transaction"
    })
    void aHazardOnACapturedTableStopsCapture(Hazard hazard, String cause) {
        Table table = spec("RISKY").column("NOTE", Type.CLOB).create();

        assertStops(transaction -> transaction.cause(hazard, table), "table APP.RISKY", cause);
    }

    @ParameterizedTest
    @EnumSource
    void aHazardOnAnotherTableDoesNot(Hazard hazard) {
        Table table = spec("OTHER").column("NOTE", Type.CLOB).unlisted().create();

        around(transaction -> transaction.cause(hazard, table));

        assertThat(Captured.of(database).all()).hasSize(2).isEqualTo(database.expected());
    }

    @Test
    void aFailedStatementDoesNotHideALobWrittenInPlace() {
        Table table = spec("RISKY").column("NOTE", Type.CLOB).create();

        assertStops(
                transaction -> {
                    transaction.cause(Hazard.LOB_IN_PLACE, table);
                    Transaction.Savepoint statement = transaction.savepoint();
                    transaction.insert(healthy, 1);
                    transaction.rollbackTo(statement);
                },
                "table APP.RISKY",
                "a LOB was written in place");
    }

    @Test
    void aRollbackThatMayHaveCancelledALoadStopsCapture() {
        assertStops(
                transaction -> {
                    Transaction.Savepoint start = transaction.savepoint();
                    transaction.insert(healthy, 10);
                    transaction.load(healthy, List.<Object[]>of(new Object[] {11}));
                    transaction.rollbackTo(start);
                },
                "loaded by direct path",
                "part of the transaction was rolled back");
    }

    @Test
    void anEncryptedTablespaceStopsCapture() {
        Table table = spec("SECRET").encrypted().create();

        assertStops(transaction -> transaction.insert(table, 1), "table APP.SECRET", "encrypted");
    }

    @Test
    void parallelDmlStopsCaptureBeforeAnyOfIt() {
        Table table = spec("BULK").create();

        assertStops(
                coordinator -> {
                    coordinator.insert(table, 1);
                    Transaction server = coordinator.parallelServer();
                    server.insert(table, 2);
                    server.commit();
                },
                "table APP.BULK",
                "DISABLE PARALLEL DML");
    }

    @Test
    void aStartBetweenTheCommitsOfParallelDmlStopsToo() {
        Transaction coordinator = database.begin();
        coordinator.insert(healthy, 1);
        Transaction server = coordinator.parallelServer();
        server.insert(healthy, 2);
        long between = server.commit();
        coordinator.commit();
        database.close();

        Captured captured = Captured.of(database, new Start.AfterScn(new Scn(between)));

        assertThat(captured.changes()).isEmpty();
        assertThat(captured.fault()).hasMessageContaining("parallel DML");
    }

    @Test
    void redoWithoutSupplementalLoggingGivesTheFixingStatement() {
        Database bare = Database.builder(directory.resolve("bare"))
                .withoutSupplementalLogging()
                .open();
        Table table = bare.table("T").primaryKey("ID", Type.NUMBER).create();
        Transaction transaction = bare.begin();
        transaction.insert(table, 1);
        transaction.commit();
        bare.close();

        Captured captured = Captured.of(bare);

        assertThat(captured.changes()).isEmpty();
        assertThat(captured.fault()).hasMessageContainingAll("APP.T", "ALTER DATABASE ADD SUPPLEMENTAL LOG DATA");
    }

    @Test
    void aSpillDirectoryThatCannotBeWrittenLosesNothing() throws IOException {
        Path blocked = Files.createFile(directory.resolve("a file"));
        around(transaction -> {
            for (int id = 10; id < 500; id++) {
                transaction.insert(healthy, id);
            }
        });

        Captured stopped =
                Captured.of(database, StreamSettings.from(new Start.Earliest()).withSpill(10_000, blocked));
        Captured rest = Captured.of(database, new Start.Resume(stopped.lastPosition()));

        assertThat(stopped.fault()).hasMessageContainingAll("spill directory", blocked.toString());
        assertThat(stopped.changes()).isEqualTo(database.expected().subList(0, 1));
        assertThat(rest.all()).isEqualTo(database.expected().subList(1, 492));
    }

    /** Also checks that a restart stops again, and that the way on which the message gives does lead on. */
    private void assertStops(Consumer<Transaction> work, String table, String cause) {
        long commitScn = around(work);

        Captured captured = Captured.of(database);

        assertThat(captured.changes()).isEqualTo(database.expected().subList(0, 1));
        assertThat(captured.fault())
                .hasMessageContainingAll(table, cause, "at thread 1 sequence 100 block", "To go on");
        Captured restarted = Captured.of(database, new Start.Resume(captured.lastPosition()));
        assertThat(restarted.changes()).isEmpty();
        assertThat(restarted.fault()).hasMessage(captured.fault().getMessage());
        assertThat(Captured.of(database, new Start.AfterScn(new Scn(commitScn))).all())
                .isEqualTo(List.of(database.expected().get(database.expected().size() - 1)));
    }

    /** Commits the work between two healthy inserts, and returns its SCN. */
    private long around(Consumer<Transaction> work) {
        commit(transaction -> transaction.insert(healthy, 1));
        long scn = commit(work);
        commit(transaction -> transaction.insert(healthy, 2));
        database.close();
        return scn;
    }

    private long commit(Consumer<Transaction> work) {
        Transaction transaction = database.begin();
        work.accept(transaction);
        return transaction.commit();
    }

    private TableSpec spec(String name) {
        return database.table(name).primaryKey("ID", Type.NUMBER).column("N", Type.NUMBER);
    }
}
