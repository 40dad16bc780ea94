package io.redolent.endtoend;

import io.redolent.simulator.Database;
import io.redolent.simulator.SchemaEvent;
import io.redolent.simulator.Shape;
import io.redolent.simulator.Table;
import io.redolent.simulator.Transaction;
import io.redolent.simulator.Workload;
import io.redolent.simulator.value.Type;
import java.nio.file.Path;
import java.util.stream.Collectors;

/**
 * Writes online logs in rounds: seeded random transactions and DDL for a fixed number of them, so that the history does
 * not depend on the machine's speed, and entries in a ledger for as long as it is asked.
 */
final class BusyDatabase {
    static final int LEDGER_ROWS = 40;

    final Database database;
    private final Workload workload;
    private final Table ledger;
    private int randomRounds;
    private int lastId;

    BusyDatabase(Path directory, long seed, int randomRounds) {
        this.randomRounds = randomRounds;
        database = Database.builder(directory)
                .seed(seed)
                .online()
                .logBytes(1 << 20)
                .shapes(Shape.NOISE, Shape.ROLLBACK, Shape.SAVEPOINTS, Shape.ARRAYS, Shape.EQUAL_COMMIT_SCNS, Shape.DDL)
                .open();
        ledger = database.table("LEDGER").primaryKey("ID", Type.number(9, 0)).create();
        workload = new Workload(database);
        database.dictionary().extract();
        database.switchLog();
    }

    /** Returns the SCN of its last commit. */
    long round() {
        if (randomRounds-- > 0) {
            workload.run(4);
        }
        Transaction transaction = database.begin();
        for (int i = 0; i < LEDGER_ROWS; i++) {
            transaction.insert(ledger, ++lastId);
        }
        long scn = transaction.commit();
        ledger.forgetRows();
        database.flush();
        return scn;
    }

    /** Runs what is left of the random work, and returns the SCN of the last commit. */
    long finish() {
        while (randomRounds > 0) {
            round();
        }
        workload.commitAll();
        return round();
    }

    /** For {@code reload.acknowledged}: the DDL so far that added rows without row redo. */
    String reloadScns() {
        return database.ddl().events().stream()
                .filter(event -> event.kind() == SchemaEvent.Kind.RELOAD_NEEDED)
                .map(event -> Long.toString(event.commitScn()))
                .collect(Collectors.joining(","));
    }
}
