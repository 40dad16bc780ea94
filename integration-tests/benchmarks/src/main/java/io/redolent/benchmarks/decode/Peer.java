package io.redolent.benchmarks.decode;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** OpenLogReplicator 1.9, run over a folder that holds {@code redo/} and {@code dictionary.json}. */
record Peer(Path program, Duration limit) {
    private static final ObjectMapper JSON = new ObjectMapper();

    /**
     * Set for its best speed on cached files: no direct I/O (flags), no messages for begin and commit, short sleeps and
     * ample memory. It verifies checksums, and writes every column that redo holds, the commit SCN and the XID.
     */
    private static final String CONFIG = """
            {"version": "1.9.0",
             "memory": {"min-mb": 64, "max-mb": 2048},
             "state": {"type": "disk", "path": "state"},
             "source": [{"alias": "S", "name": %s, "flags": 8, "redo-read-sleep-us": 1000,
               "reader": {"type": "batch", "start-scn": %s, "redo-log": [%s],
                          "log-archive-format": "arch%%t_%%s_%%r.dbf"},
               "format": {"type": "json", "column": 2, "message": 12, "scn-type": 5, "xid": 1, "unknown-type": 1},
               "filter": {"table": [{"owner": "APP", "table": ".*"}]}}],
             "target": [{"alias": "T", "source": "S",
               "writer": {"type": "file", "output": "changes.jsonl", "poll-interval-us": 1000}}]}
            """;

    /** Leaves {@code changes.jsonl} in the work folder, which it empties first. */
    Run run(Path logs, Path work) throws IOException, InterruptedException {
        Path state = Files.createDirectory(Folders.emptied(work).resolve("state"));
        Path dictionary = logs.resolve("dictionary.json");
        JsonNode checkpoint = JSON.readTree(dictionary.toFile());
        Files.copy(
                dictionary,
                state.resolve(checkpoint.get("database").asText() + "-chkpt-" + checkpoint.get("scn") + ".json"));
        return run(CONFIG, checkpoint, logs, work);
    }

    /** Its dump of every log. Flag 2 has it read with no dictionary. */
    String dump(Path logs, Path work) throws IOException, InterruptedException {
        String config = CONFIG.replace("\"state\": {", "\"dump-redo-log\": 1, \"state\": {")
                .replace("\"flags\": 8", "\"flags\": 10")
                .replace("\"column\": 2, ", "");
        Files.createDirectory(Folders.emptied(work).resolve("state"));
        run(config, JSON.readTree(logs.resolve("dictionary.json").toFile()), logs, work);
        StringBuilder dump = new StringBuilder();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(work, "*.olr")) {
            for (Path file : files) {
                dump.append(Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        }
        return dump.toString();
    }

    private Run run(String config, JsonNode checkpoint, Path logs, Path work) throws IOException, InterruptedException {
        String redo = JSON.writeValueAsString(logs.resolve("redo").toString());
        Files.writeString(
                work.resolve("config.json"), config.formatted(checkpoint.get("database"), checkpoint.get("scn"), redo));
        Run run = Run.of(
                List.of(program.toAbsolutePath().toString(), "-f", "config.json"),
                work,
                work.resolve("output.log"),
                limit);
        // It can end with status 0 after an error.
        for (String line : Files.readAllLines(work.resolve("errors.log"), StandardCharsets.ISO_8859_1)) {
            if (line.contains(" ERROR ")) {
                throw new IOException(line.substring(line.indexOf("ERROR")));
            }
        }
        return run;
    }
}
