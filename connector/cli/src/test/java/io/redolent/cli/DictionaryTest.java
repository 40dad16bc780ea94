package io.redolent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.redolent.simulator.Database;
import io.redolent.simulator.Table;
import io.redolent.simulator.Transaction;
import io.redolent.simulator.value.Type;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An extract, then an added column, a rename and a drop, and a last log with the rest of an open transaction. */
class DictionaryTest {
    @TempDir
    Path directory;

    private Database database;
    private Path logs;
    private long extracted;
    private long added;
    private long dropped;

    @BeforeEach
    void writeLogs() {
        database = Database.builder(directory).pdb("SALES").open();
        logs = database.redoDirectory();
        Table orders =
                database.table("ORDERS").primaryKey("ID", Type.number(9, 0)).create();
        Table kept = database.table("KEPT").primaryKey("ID", Type.NUMBER).create();
        extracted = database.dictionary().extract();
        added = database.ddl().columns(orders).add("PRICE", Type.number(9, 2));
        database.ddl().rename(orders, "OLD_ORDERS");
        dropped = database.ddl().drop(orders);
        database.ddl().columns(kept).add("AT", Type.timestampWithTimeZone(3));
        database.switchLog();
        Transaction transaction = database.begin();
        transaction.insert(kept, 1);
        database.switchLog();
        transaction.insert(kept, 2);
        transaction.commit();
        database.close();
    }

    @Test
    void listsExtracts() {
        assertThat(Run.of("dictionary", "list", logs).results())
                .hasLineCount(2)
                .containsPattern("extract +" + extracted + " +\\d+ +SALES");
    }

    @Test
    void mineFindsTheExtractByItself() {
        assertThat(Run.of("mine", "--format=json", "--pdb=sales", logs).changes())
                .isEqualTo(database.expected());
        assertThat(Run.of("mine", "--pdb=HR", logs).refusal(1)).contains("only of SALES");
    }

    @Test
    void showsATableAsOfAnScn() {
        assertThat(show("app.orders", added - 1))
                .containsPattern("ID +NUMBER\\(9\\) +NOT NULL")
                .doesNotContain("PRICE");
        assertThat(show("app.orders", added))
                .containsPattern("PRICE +NUMBER\\(9,2\\)")
                .containsPattern(added + " .* alter ");
        assertThat(Run.of("dictionary", "show", "--as-of", added, logs).results())
                .contains("APP.ORDERS", "APP.KEPT");
        assertThat(Run.of("dictionary", "show", logs).results()).doesNotContain("ORDERS");
    }

    @Test
    void followsATableThroughItsRenameToItsDrop() {
        assertThat(show("ORDERS", dropped))
                .startsWith("APP.OLD_ORDERS")
                .contains("when it was dropped")
                .containsPattern("(?s) alter .* alter .*" + dropped + " .* drop ");
    }

    @Test
    void refusesWhatTheLogsCannotTell() {
        assertThat(Run.of("dictionary", "show", "--as-of", extracted - 1, logs).refusal(1))
                .contains("before the dictionary");
        assertThat(Run.of("dictionary", "export", "--as-of", database.scn() + 1000, logs)
                        .refusal(1))
                .contains("after the logs");
        assertThat(Run.of("dictionary", "show", "-t", "NOPE", logs).refusal(1)).contains("NOPE matches no table");
        assertThat(Run.of("dictionary").refusal(2)).contains("list, show or export");
    }

    @Test
    void exportsADictionaryThatNeedsOnlyTheLogsThatItNames() throws IOException {
        List<Path> files = BadInputTest.filesOf(database);
        Path export = directory.resolve("sales.dictionary");

        Files.writeString(export, Run.of("dictionary", "export", files.get(0)).results());
        assertThat(Run.of("mine", "-f", "json", "-d", export, files.get(1), files.get(2))
                        .changes())
                .isEqualTo(database.expected());
        assertThat(Run.of("dictionary", "show", "-d", export, "-t", "KEPT").results())
                .contains("TIMESTAMP(3) WITH TIME ZONE");

        Files.writeString(
                export,
                Run.of("dictionary", "export", files.get(0), files.get(1)).results());
        assertThat(Run.of("mine", "-f", "json", "-d", export, files.get(1), files.get(2))
                        .changes())
                .isEqualTo(database.expected());
        assertThat(Run.of("mine", "-d", export, files.get(2)).refusal(1)).contains("Missing redo");
    }

    @Test
    void showsProgressOnlyOnATerminalAndErasesIt() {
        StringWriter err = new StringWriter();

        Redolent.run(
                Run.texts("dictionary", "show", logs),
                Channels.newChannel(OutputStream.nullOutputStream()),
                new PrintWriter(err),
                true);

        assertThat(err.toString()).contains("Looking for a dictionary").endsWith("\r\u001b[K");
        assertThat(Run.of("dictionary", "show", logs).err()).isEmpty();
    }

    private String show(String table, long scn) {
        return Run.of("dictionary", "show", "--table", table, "--as-of", scn, logs)
                .results();
    }
}
