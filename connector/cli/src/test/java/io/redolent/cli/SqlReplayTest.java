package io.redolent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.redolent.simulator.Database;
import io.redolent.simulator.Logging;
import io.redolent.simulator.Row;
import io.redolent.simulator.Shape;
import io.redolent.simulator.Table;
import io.redolent.simulator.Transaction;
import io.redolent.simulator.Workload;
import io.redolent.simulator.value.Type;
import io.redolent.testing.PlSql;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In a real SQL engine, the redo script turns the first tables into the last, and the undo script turns them back. */
class SqlReplayTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void holdsForSeededHistories(long seed) throws SQLException {
        Set<Shape> shapes = Shape.withCompleteImages();
        shapes.add(Shape.KEY_LOGGING);
        Database database =
                Database.builder(directory).variedBy(seed).shapes(shapes).open();
        Workload workload = new Workload(database);
        workload.run(300).commitAll();
        Map<String, List<Map<String, String>>> start = database.snapshot();
        long startScn = database.scn();
        workload.run(700);
        database.close();
        assertRoundTrip(database, start, "--after-scn=" + startScn, seed % 2 == 0 ? "--pretty" : "--format=sql");
    }

    @Test
    void changesOneOfSeveralEqualRowsOfATableWithNoKey() throws SQLException {
        Database database = Database.builder(directory).open();
        Table table = database.table("T")
                .column("A", Type.NUMBER)
                .column("B", Type.NUMBER)
                .column("C", Type.NUMBER)
                .create();
        table.preload(1, null, 5);
        Row first = table.preload(1, null, null);
        Row second = table.preload(1, null, null);
        table.preload(1, null, null);
        table.preload(2, null, null);
        Map<String, List<Map<String, String>>> start = database.snapshot();
        Transaction transaction = database.begin();
        transaction.update(first, "A", 2);
        transaction.delete(second);
        transaction.insert(table, 1, null, 5);
        transaction.commit();
        database.close();
        assertRoundTrip(database, start, "--format=sql", "--time-zone=UTC");
    }

    /** Each transaction has several statements, whose keys shift, swap and rotate, with a trigger's rows between. */
    @ParameterizedTest
    @EnumSource(names = {"KEY", "ALL"})
    void keysThatPassFromRowToRowBreakNoConstraint(Logging logging) throws SQLException {
        Database database = Database.builder(directory).open();
        Table table = database.table("T")
                .primaryKey("ID", Type.NUMBER)
                .column("WHO", Type.varchar2(9))
                .logging(logging)
                .create();
        Table audit = database.table("AUDIT").primaryKey("N", Type.NUMBER).create();
        List<Row> rows = new ArrayList<>();
        List<Integer> keys = new ArrayList<>();
        for (int key = 0; key < 12; key++) {
            keys.add(key);
            if (key < 9) {
                rows.add(table.preload(key, "é&" + key));
            }
        }
        Map<String, List<Map<String, String>>> start = database.snapshot();
        Random random = new Random(1);
        int audited = 0;
        for (int commits = 0; commits < 30; commits++) {
            Transaction transaction = database.begin();
            for (int statements = 1 + random.nextInt(3); statements > 0; statements--) {
                Collections.shuffle(keys, random);
                for (int i = 0; i < rows.size(); i++) {
                    transaction.update(rows.get(i), "ID", keys.get(i));
                    if (commits % 2 == 0) {
                        transaction.insert(audit, audited++);
                    }
                }
            }
            transaction.commit();
        }
        database.close();

        try (SqlEngine engine = new SqlEngine(database.tables(), start)) {
            engine.makeUnique(table, "ID");
            assertRoundTrip(engine, database, "--format=sql", logging == Logging.ALL ? "--pretty" : "--time-zone=UTC");
        }
        String ring = Run.on(database, "mine", "--undo").results().replaceFirst("(?s).*?(update \\S+\n.*?;).*", "$1");
        assertThat(ring).contains("= case");
        assertThat(PlSql.syntaxError(ring)).isNull();
    }

    @Test
    void keepsHostileNamesAndValuesAsText() throws SQLException {
        String hostile = "a'b&c\n/\n\r--;\0\\ \u2028\u0085é";
        Database database = Database.builder(directory).open();
        Table lines = database.table("R&D\n/\nhost x")
                .primaryKey("it's\n", Type.varchar2(99))
                .create();
        Table plain = database.table("R&D")
                .primaryKey("A", Type.varchar2(99))
                .column("N", Type.nvarchar2(2000))
                .create();
        Map<String, List<Map<String, String>>> start = database.snapshot();
        Transaction transaction =
                database.session("EVE\ndrop table t;", "x\nhost &y").begin();
        transaction.update(transaction.insert(lines, hostile), "it's\n", "&");
        transaction.insert(plain, hostile, (hostile + "😀").repeat(90));
        transaction.commit();
        database.close();
        assertRoundTrip(database, start, "--format=sql", "--time-zone=UTC");

        String script = Run.on(database, "mine").results();
        assertThat(script.lines())
                .allMatch(line -> line.matches(
                        "-- SCN .*|begin execute immediate .*; end;|/|set define off|insert into .*;|  TO_CLOB.*"));
        assertThat(script.replace("\"R&D\"", "").replace("\n", ""))
                .doesNotContain("&")
                .doesNotContainPattern("[\\p{Cc}\u2028]");
        assertThat(script.indexOf("set define off")).isBetween(0, script.indexOf('&'));
    }

    private static void assertRoundTrip(
            Database database, Map<String, List<Map<String, String>>> start, String range, String style)
            throws SQLException {
        try (SqlEngine engine = new SqlEngine(database.tables(), start)) {
            assertRoundTrip(engine, database, range, style);
        }
    }

    private static void assertRoundTrip(SqlEngine engine, Database database, String range, String style)
            throws SQLException {
        try (SqlEngine last = new SqlEngine(database.tables(), database.snapshot())) {
            List<String> first = engine.contents();
            assertThat(last.contents()).isNotEqualTo(first);
            engine.run(Run.on(database, "mine", range, style).results());
            assertThat(engine.contents()).containsExactlyElementsOf(last.contents());
            engine.run(Run.on(database, "mine", "--undo", range, style).results());
            assertThat(engine.contents()).containsExactlyElementsOf(first);
        }
    }
}
