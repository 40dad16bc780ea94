package io.redolent.benchmarks.connector;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.source.ExactlyOnceSupport;
import org.apache.kafka.connect.source.SourceConnector;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTask;
import org.jspecify.annotations.Nullable;

/** A source that decodes nothing. It loads some records when it starts, and sends them over and over. */
public final class ReadyMadeSource extends SourceConnector {
    static final String FILE = "records.file";
    static final String COUNT = "records.count";
    static final String TOPIC = "records.topic";
    static final String BATCH_SIZE = "max.batch.size";

    private Map<String, String> settings = Map.of();

    /** A line for each key and each value, as JSON with its schema. */
    static void save(List<SourceRecord> records, Path file) throws IOException {
        List<String> lines = new ArrayList<>();
        try (JsonConverter json = json()) {
            for (SourceRecord record : records) {
                lines.add(line(json.fromConnectData("", record.keySchema(), record.key())));
                lines.add(line(json.fromConnectData("", record.valueSchema(), record.value())));
            }
        }
        Files.write(file, lines);
    }

    private static String line(byte @Nullable [] json) {
        return json == null ? "" : new String(json, UTF_8);
    }

    private static List<SchemaAndValue> load(Path file) {
        try (JsonConverter json = json();
                Stream<String> lines = Files.lines(file)) {
            return lines.map(line -> json.toConnectData("", line.isEmpty() ? null : line.getBytes(UTF_8)))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static JsonConverter json() {
        JsonConverter json = new JsonConverter();
        json.configure(Map.of(), false);
        return json;
    }

    @Override
    public String version() {
        return "1";
    }

    @Override
    public ConfigDef config() {
        return new ConfigDef();
    }

    @Override
    public void start(Map<String, String> given) {
        settings = given;
    }

    @Override
    public void stop() {}

    @Override
    public Class<Sender> taskClass() {
        return Sender.class;
    }

    @Override
    public List<Map<String, String>> taskConfigs(int maxTasks) {
        return List.of(settings);
    }

    @Override
    public ExactlyOnceSupport exactlyOnceSupport(Map<String, String> given) {
        return ExactlyOnceSupport.SUPPORTED;
    }

    public static final class Sender extends SourceTask {
        private static final Map<String, String> PARTITION = Collections.singletonMap("source", "ready-made");

        private List<SchemaAndValue> keysAndValues = List.of();
        private String topic = "";
        private int batchSize;
        private long count;
        private long sent;

        @Override
        public String version() {
            return "1";
        }

        @Override
        public void start(Map<String, String> settings) {
            keysAndValues = load(Path.of(Objects.requireNonNull(settings.get(FILE))));
            topic = Objects.requireNonNull(settings.get(TOPIC));
            batchSize = Integer.parseInt(Objects.requireNonNull(settings.get(BATCH_SIZE)));
            count = Long.parseLong(Objects.requireNonNull(settings.get(COUNT)));
        }

        @Override
        public List<SourceRecord> poll() throws InterruptedException {
            if (sent == count) {
                Thread.sleep(100);
            }
            List<SourceRecord> batch = new ArrayList<>(batchSize);
            for (; sent < count && batch.size() < batchSize; sent++) {
                int at = (int) (2 * sent % keysAndValues.size());
                SchemaAndValue key = keysAndValues.get(at);
                SchemaAndValue value = keysAndValues.get(at + 1);
                Map<String, Long> offset = Collections.singletonMap("sent", sent);
                batch.add(new SourceRecord(
                        PARTITION, offset, topic, key.schema(), key.value(), value.schema(), value.value()));
            }
            return batch;
        }

        @Override
        public void stop() {}
    }
}
