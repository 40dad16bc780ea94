package io.redolent.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.redolent.decoder.dictionary.Column;
import io.redolent.decoder.dictionary.DictionaryFiles;
import io.redolent.decoder.dictionary.Table;
import io.redolent.decoder.value.DataType;
import io.redolent.simulator.Database;
import io.redolent.simulator.Shape;
import io.redolent.simulator.Workload;
import io.redolent.testing.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "real/23ai-insert",
                "generated/crud-19c",
                "generated/crud-23ai-pdb",
                "generated/crud-11g-big-endian",
                "generated/types",
                "generated/types-edge",
                "generated/savepoints",
                "generated/keys",
                "generated/pieces",
                "generated/pieces-edge",
                "generated/ddl",
                "generated/partitions"
            })
    void agreesWithTheCorpusInEveryValue(String name) throws IOException {
        Path folder = Corpus.folder(name);
        Run run = Run.on(folder, "mine", "--format", "json");
        List<String> mined = run.results().lines().toList();
        List<String> expected = Files.readAllLines(folder.resolve("expected.jsonl"));
        List<Table> tables =
                DictionaryFiles.load(folder.resolve("dictionary.json")).capturedTables();
        assertThat(run.err()).isEmpty();
        assertEquals(expected.size(), mined.size());
        for (int i = 0; i < expected.size(); i++) {
            ObjectNode line = (ObjectNode) MAPPER.readTree(mined.get(i));
            line.remove(List.of("time", "user"));
            assertEquals(withJavaFloats(MAPPER.readTree(expected.get(i)), tables), line, "line " + (i + 1));
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void agreesWithTheSimulatorInEveryShape(long seed, @TempDir Path directory) {
        Database database =
                Database.builder(directory).variedBy(seed).shapes(Shape.all()).open();
        new Workload(database).run(600);
        database.close();
        assertEquals(
                database.expected(),
                Run.on(database, "mine", "--format", "JSON").changes());
    }

    @Test
    void showsTimeUserAndRowIdOfTheRealInsert() {
        assertThat(Run.on(Corpus.folder("real/23ai-insert"), "mine", "--format=json", "--rowid")
                        .results())
                .isEqualTo("""
                        {"commit_scn":2267708,"xid":"10.12.572","time":"2026-03-07T01:44:40Z","user":"OLR_TEST",\
                        "op":"c","owner":"OLR_TEST","table":"TEST_CDC","key":{"ID":"1"},"before":null,\
                        "after":{"ID":"1","NAME":"hello world"},"rowid":"AAARwWAAYAAAAAOAAA"}
                        """);
    }

    /** The corpus compares floats by value, and spells them as Python does. */
    private static JsonNode withJavaFloats(JsonNode change, List<Table> tables) {
        for (Table table : tables) {
            if (table.name().equals(change.get("table").asText())) {
                for (Column column : table.columns()) {
                    List.of("key", "before", "after").forEach(image -> respell(change.get(image), column));
                }
            }
        }
        return change;
    }

    private static void respell(JsonNode image, Column column) {
        DataType type = column.type().dataType();
        if (image.hasNonNull(column.name()) && (type == DataType.BINARY_FLOAT || type == DataType.BINARY_DOUBLE)) {
            String text =
                    image.get(column.name()).asText().replace("nan", "NaN").replace("inf", "Infinity");
            String java = type == DataType.BINARY_FLOAT
                    ? Float.valueOf(text).toString()
                    : Double.valueOf(text).toString();
            ((ObjectNode) image).put(column.name(), java);
        }
    }
}
