package io.redolent.connector;

import static org.assertj.core.api.Assertions.assertThat;

import io.redolent.simulator.Change;
import io.redolent.testing.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CorpusTest {
    @Test
    void theRealInsertArrivesKeyedByIdWithTheFewestSettings() {
        Worker worker = Worker.on(Corpus.folder("real/23ai-insert"))
                .without("heartbeat.interval.ms")
                .with("table.include.list", "OLR_TEST.TEST_CDC");

        SourceRecord record = worker.take(1).get(0);

        assertThat(record.topic()).isEqualTo("db.OLR_TEST.TEST_CDC");
        assertThat(Records.opsAndKeys(List.of(record))).containsExactly("c 1");
        assertThat(Records.after(record)).containsEntry("NAME", "hello world").hasSize(2);
        assertThat(Values.of(Records.source(record)))
                .containsEntry("db", "FREEPDB1")
                .containsEntry("txId", "10.12.572")
                .containsEntry("commit_scn", "2267708")
                .containsEntry("user_name", "OLR_TEST")
                .doesNotContainKey("row_id");
    }

    @ParameterizedTest
    @CsvSource({
        "crud-19c, adaptive",
        "crud-23ai-pdb, adaptive",
        "crud-11g-big-endian, adaptive",
        "types, isostring",
        "types-edge, isostring"
    })
    void everyValueArrivesAsExpected(String name, String timeMode) throws IOException {
        Path folder = Corpus.folder("generated/" + name);
        List<Change> expected = expectedIn(folder);
        Worker worker = Worker.on(folder).with("time.precision.mode", timeMode);

        worker.readThrough(expected.get(expected.size() - 1).commitScn());

        ExpectedRecords.assertSame(worker.received, expected);
    }

    @Test
    void markedRowsFollowDdlUntilAKeyChangeLacksColumns() throws IOException {
        Path folder = Corpus.folder("generated/ddl");
        List<Change> expected = expectedIn(folder);
        long firstKeyChange = expected.stream()
                .filter(change ->
                        change.table().equals("CREATED") && change.op().equals("u"))
                .filter(change ->
                        !change.before().get("ID").equals(change.after().get("ID")))
                .findFirst()
                .orElseThrow()
                .commitScn();
        Worker worker = Worker.on(folder).with("partial.rows", "mark");

        assertThat(worker.failure()).contains("APP.CREATED", "gives a row a new key", "partial.rows=reselect");

        ExpectedRecords.assertSame(
                worker.received,
                expected.stream()
                        .filter(change -> change.commitScn() < firstKeyChange)
                        .toList());
    }

    @Test
    void aKeyLoggedTableIsRefusedAtTheStartWithTheChoices() {
        Worker worker = Worker.on(Corpus.folder("generated/keys")).with("table.include.list", "app.pk_only");

        assertThat(worker.failure())
                .contains("APP.PK_ONLY", "partial.rows=mark", "partial.rows=reselect", "(ALL) COLUMNS");
        assertThat(worker.received).isEmpty();
    }

    private static List<Change> expectedIn(Path folder) throws IOException {
        return Files.readAllLines(folder.resolve("expected.jsonl")).stream()
                .map(Change::fromJson)
                .toList();
    }
}
