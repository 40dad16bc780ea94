package io.redolent.endtoend;

import static io.redolent.endtoend.Items.ids;
import static org.assertj.core.api.Assertions.assertThat;

import io.redolent.cluster.ConnectorConfig;
import io.redolent.endtoend.Source.Event;
import io.redolent.simulator.Database;
import io.redolent.testing.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Good and bad log files through the plugin on a worker, with the way on that docs/operations.md gives. */
class LogFilesIT {
    private static final int BLOCK = 512;

    @TempDir
    Path directory;

    @Test
    void theInsertThatOracleLoggedArrivesAsAvroKeyedById() {
        Path folder = Corpus.folder("real/23ai-insert");
        ConnectorConfig config = Source.logFiles("real", folder.resolve("redo"))
                .with("dictionary.file", folder.resolve("dictionary.json"))
                .with("table.include.list", "OLR_TEST.TEST_CDC");
        try (Source source = Source.post(config)) {
            Event event = source.take(1).get(0);

            assertThat(event.topic()).isEqualTo("real.OLR_TEST.TEST_CDC");
            assertThat(event.op()).isEqualTo("c");
            assertThat(event.key()).hasToString("{\"ID\":1}");
            assertThat(event.value().get("after")).hasToString("{\"ID\":1,\"NAME\":\"hello world\"}");
            assertThat(event.value().at("/source/txId").asText()).isEqualTo("10.12.572");
            assertThat(event.value().at("/source/commit_scn").asText()).isEqualTo("2267708");
            source.awaitOffset(2267708);
            assertThat(source.rest()).isEmpty();
        }
    }

    @Test
    void eachBadLogStopsTheTaskJustBeforeItUntilAGoodCopyIsThere() throws IOException {
        Items items = new Items(directory);
        for (int id = 1; id <= 5; id++) {
            items.insert(id);
        }
        Path damaged = items.logs().get(2);
        Path cutShort = items.logs().get(3);
        Path missing = items.logs().get(4);
        byte[] beforeDamage = Files.readAllBytes(damaged);
        byte[] beforeCut = Files.readAllBytes(cutShort);
        byte[] flipped = beforeDamage.clone();
        flipped[2 * BLOCK + 100] ^= 1;
        Files.write(damaged, flipped);
        Files.write(cutShort, Arrays.copyOf(beforeCut, 2 * BLOCK + 100));
        Path backup = Files.move(missing, directory.resolve("backup"));
        Files.writeString(items.archive().resolve("notes.txt"), "not a log");

        try (Source source = Source.post(Source.logFiles("bad", items.archive()).with("redo.wait.ms", 200))) {
            assertThat(source.awaitFailure()).contains("Damaged redo", damaged.toString(), "block 2");
            assertThat(ids(source.rest())).containsExactly(1);

            Files.write(items.archive().resolve("first copy"), beforeDamage);
            source.restartFailed();
            assertThat(source.awaitFailure()).contains("cut short", cutShort.toString());
            assertThat(ids(source.rest())).containsExactly(2);

            Files.write(items.archive().resolve("second copy"), beforeCut);
            source.restartFailed();
            assertThat(source.awaitFailure()).contains("Missing redo", "thread 1 sequence 104");
            assertThat(ids(source.rest())).containsExactly(3);

            Files.move(backup, missing);
            source.restartFailed();
            assertThat(ids(source.take(2))).containsExactly(4, 5);
        }
    }

    @Test
    void aLogOfAnotherDatabaseStopsTheTask() throws IOException {
        Items items = new Items(directory.resolve("ours"));
        items.insert(1);
        Items other = new Items(Database.builder(directory.resolve("other")).databaseId(7));
        Files.copy(other.logs().get(0), items.archive().resolve("foreign.arc"));

        try (Source source = Source.post(Source.logFiles("foreign", items.archive()))) {
            assertThat(source.awaitFailure()).contains("more than one database", "foreign.arc");
            assertThat(source.rest()).isEmpty();
        }
    }

    @Test
    void aFileThatIsNotRedoStopsTheTask() throws IOException {
        Path file = Files.writeString(directory.resolve("export.dmp"), "not redo ".repeat(1000));

        try (Source source = Source.post(Source.logFiles("notredo", file))) {
            assertThat(source.awaitFailure()).contains("export.dmp").containsIgnoringCase("redo log");
        }
    }

    @Test
    void logsWithNoDictionaryStopTheTaskUntilAnExtractIsMade() throws IOException {
        Items items = new Items(directory);
        items.insert(1);
        Files.delete(items.logs().get(0));

        try (Source source = Source.post(Source.logFiles("nodictionary", items.archive()))) {
            assertThat(source.awaitFailure()).contains("no dictionary", "dictionary-extract.sql");

            items.database.dictionary().extract();
            items.insert(2);
            source.restartFailed();
            assertThat(ids(source.take(1))).as("capture starts at the extract").containsExactly(2);
        }
    }
}
