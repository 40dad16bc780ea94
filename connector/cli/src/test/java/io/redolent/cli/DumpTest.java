package io.redolent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.redolent.simulator.Database;
import io.redolent.simulator.Row;
import io.redolent.simulator.Shape;
import io.redolent.simulator.Table;
import io.redolent.simulator.Transaction;
import io.redolent.simulator.Workload;
import io.redolent.simulator.value.Type;
import io.redolent.testing.Corpus;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DumpTest {
    @TempDir
    Path directory;

    @Test
    void printsTheRealInsertInOraclesLayout() {
        Path logs = Corpus.folder("real/23ai-insert").resolve("redo");

        String dump = Run.of("dump", "--scn-min", "0x229a3b", "--scn-max", 2267707, logs)
                .results();

        assertThat(dump)
                .containsSubsequence(
                        "REDO RECORD - Thread:1 RBA: 0x00000f.00000244.0168 LEN: 0x0200 VLD: 0x01",
                        "SCN: 0x0000000000229a3b SUBSCN:  1 03/07/2026 01:44:40",
                        "OP:5.1",
                        "KDO Op code: DRP",
                        "CHANGE #3 CON_ID:3 TYP:0 CLS:1 AFN:24 DBA:0x0600000e OBJ:72726",
                        "op: F  xid:  0x000a.00c.0000023c    uba: 0x000000a7.008b.23",
                        "col  0: [ 2]  c1 02\ncol  1: [11]  68 65 6c 6c 6f 20 77 6f 72 6c 64\n")
                .endsWith("END OF REDO DUMP\n");
        assertThat(dump.lines().filter(line -> line.startsWith("SCN: "))).allMatch(line -> line.contains("229a3b "));
        assertThat(Run.of("dump", logs).results().lines().filter(line -> line.startsWith("REDO RECORD")))
                .hasSize(647);
    }

    @Test
    void showsRedoWrittenWithoutSupplementalLogging() {
        Database database =
                Database.builder(directory).withoutSupplementalLogging().open();
        Table table = database.table("T")
                .primaryKey("ID", Type.NUMBER)
                .column("A", Type.varchar2(9))
                .create();
        Row row = table.preload(1, "old");
        Transaction transaction = database.begin();
        transaction.update(row, "A", "test");
        transaction.commit();
        database.close();

        assertThat(Run.of("dump", database.redoDirectory()).results())
                .containsSubsequence("col  1: [ 3]  6f 6c 64", "OP:11.5", "col  1: [ 4]  74 65 73 74");
        assertThat(Run.on(database, "mine").refusal(1)).containsIgnoringCase("supplemental");
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void getsThroughEveryShapeAndShowsEachCommit(long seed) {
        Database database =
                Database.builder(directory).variedBy(seed).shapes(Shape.all()).open();
        new Workload(database).run(300);
        database.close();

        Set<String> scns = Run.of("dump", database.redoDirectory())
                .results()
                .lines()
                .filter(line -> line.startsWith("SCN: 0x"))
                .map(line -> line.substring(7, 23))
                .collect(Collectors.toSet());

        assertThat(database.expected())
                .isNotEmpty()
                .allMatch(change -> scns.contains(HexFormat.of().toHexDigits(change.commitScn())));
    }
}
