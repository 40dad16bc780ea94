package io.redolent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.redolent.simulator.Database;
import io.redolent.simulator.Row;
import io.redolent.simulator.Table;
import io.redolent.simulator.Transaction;
import io.redolent.simulator.value.Type;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatsTest {
    @TempDir
    Path directory;

    @Test
    void ranksTablesUsersAndTransactionsAndChartsTime() {
        Database database = Database.builder(directory)
                .startTime(ZonedDateTime.parse("2026-03-07T10:00Z"))
                .open();
        Table busy = database.table("BUSY").primaryKey("ID", Type.NUMBER).create();
        Table quiet = database.table("QUIET\u001b[2J")
                .primaryKey("ID", Type.NUMBER)
                .column("N", Type.NUMBER)
                .create();
        Transaction slow = database.session("ANN", "").begin();
        Row row = slow.insert(quiet, 1, 1);
        Transaction large = database.session("BOB", "").begin();
        IntStream.range(0, 20).forEach(id -> large.insert(busy, id));
        large.delete(busy.row(3));
        large.commit();
        database.flush();
        database.advanceTime(Duration.ofMinutes(90));
        slow.update(row, "N", 2);
        slow.commit();
        Transaction open = database.begin();
        open.insert(busy, 99);
        database.close();

        String report = Run.on(database, "stats", "--time-zone=UTC").results().replaceAll(" +", " ");

        assertThat(report)
                .startsWith("23 changes in 2 transactions")
                .containsSubsequence(
                        "APP.BUSY 21 20 0 1 ",
                        "APP.QUIET\\u001b[2J 2 1 1 0 ",
                        "BOB 21 20 0 1 ",
                        "ANN 2 1 1 0 ",
                        "2026-03-07 10:00:00 21 " + "#".repeat(50) + "\n",
                        "2026-03-07 10:05:00 0\n",
                        "2026-03-07 11:30:00 2 #####\n",
                        "Largest",
                        large.xid() + " 21 ",
                        "Longest",
                        slow.xid() + " 2 ",
                        "1h30m",
                        "Still open at the end: 1. The oldest is " + open.xid());
        assertThat(Run.on(database, "stats", "--top=1").results())
                .contains("and 1 more")
                .doesNotContain("QUIET");
        assertThat(Run.on(database, "stats", "--user=ANN").results()).startsWith("2 changes in 1 transaction,");
        assertThat(Run.of("stats", database.redoDirectory()).results()).contains("UNKNOWN.OBJ# " + busy.objectId());
    }
}
