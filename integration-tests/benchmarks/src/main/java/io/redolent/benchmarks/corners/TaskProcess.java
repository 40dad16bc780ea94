package io.redolent.benchmarks.corners;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.redolent.benchmarks.connector.EmbeddedTask;
import io.redolent.benchmarks.decode.Run;
import io.redolent.converters.avro.AvroConverter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.storage.Converter;

/**
 * A process that runs the connector's task and the Avro converter to the end of some {@link Logs}, and prints how many
 * row changes came. It leaves an offset in its directory, from which the next one there resumes.
 */
final class TaskProcess {
    static final int ROWS_AFTER_OFFSET = 2;

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String SETTINGS_FILE = "settings.json";
    private static final String PREFIX = "corner";

    private final Converter keys = new AvroConverter();
    private final Converter values = new AvroConverter();
    private final Deque<Map<String, ?>> lastOffsets = new ArrayDeque<>();
    private long rows;
    private boolean ended;

    private TaskProcess(String registry) {
        keys.configure(Map.of("schema.registry.url", registry), true);
        values.configure(Map.of("schema.registry.url", registry), false);
    }

    /** The heap grows only as needed, so that resident memory tells what the task holds. */
    static List<String> command(Logs logs, String registry, Map<String, String> settings, Path directory)
            throws IOException {
        JSON.writeValue(directory.resolve(SETTINGS_FILE).toFile(), settings);
        return Run.java(
                List.of("-XX:+UseSerialGC", "-Xms128m", "-Xmn64m"),
                TaskProcess.class,
                logs.folder().toString(),
                registry);
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        File offsetFile = new File("offset.json");
        Map<String, String> settings = JSON.readValue(new File(SETTINGS_FILE), new TypeReference<>() {});
        Map<String, Object> offset = offsetFile.exists() ? JSON.readValue(offsetFile, new TypeReference<>() {}) : null;
        TaskProcess process = new TaskProcess(arguments[1]);
        try (EmbeddedTask task = new EmbeddedTask(Path.of(arguments[0]), PREFIX, settings, offset)) {
            while (!process.ended) {
                task.read(1, process::convert);
            }
        }
        JSON.writeValue(offsetFile, process.lastOffsets.getFirst());
        System.out.println(process.rows);
    }

    private void convert(SourceRecord record) {
        keys.fromConnectData(record.topic(), record.keySchema(), record.key());
        values.fromConnectData(record.topic(), record.valueSchema(), record.value());
        if (record.value() != null && !record.topic().equals(PREFIX)) {
            rows++;
            ended |= record.topic().endsWith(Logs.LAST_TABLE);
            lastOffsets.add(record.sourceOffset());
            if (lastOffsets.size() > ROWS_AFTER_OFFSET + 1) {
                lastOffsets.removeFirst();
            }
        }
    }
}
