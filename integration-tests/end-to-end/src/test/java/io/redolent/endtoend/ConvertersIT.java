package io.redolent.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.redolent.cluster.ConnectorConfig;
import io.redolent.cluster.Worker;
import io.redolent.cluster.WorkerSettings;
import io.redolent.endtoend.Source.Event;
import io.redolent.simulator.Database;
import io.redolent.simulator.Row;
import io.redolent.simulator.Table;
import io.redolent.simulator.Transaction;
import io.redolent.simulator.value.Type;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Other converters give the records that ours gives. */
class ConvertersIT {
    private static final List<String> CONVERTERS = List.of("key.converter", "value.converter");
    private static final int RECORDS = 7;

    private static Path archive;
    private static long lastCommit;
    private static List<Event> ours;

    @BeforeAll
    static void captureWithOurConverter(@TempDir Path directory) {
        writeLogs(directory);
        try (Source source = Source.post(Source.logFiles("ours", archive))) {
            ours = source.take(RECORDS);
        }
        assertThat(ours).map(Event::op).containsExactly("c", "c", "u", "c", "d", "", "t");
        assertThat(ours.get(0).value().at("/after/ID").decimalValue()).isEqualTo("12345678901234567890.5");
        assertThat(ours.get(3).value().at("/after/DEFAULTED").isNull()).isTrue();
    }

    private static void writeLogs(Path directory) {
        Database database = Database.builder(directory).open();
        Table table = database.table("KINDS")
                .primaryKey("ID", Type.NUMBER)
                .column("SMALL", Type.number(2, 0))
                .column("PRICE$", Type.number(30, 4))
                .column("RATIO", Type.BINARY_DOUBLE)
                .column("TEXT", Type.nvarchar2(20))
                .column("BYTES", Type.raw(8))
                .column("DAY", Type.DATE)
                .column("INSTANT", Type.timestamp(9))
                .column("ZONED", Type.timestampWithTimeZone(6))
                .column("SPAN", Type.INTERVAL_DAY_TO_SECOND)
                .create();
        database.dictionary().extract();
        LocalDateTime time = LocalDateTime.parse("2031-02-03T04:05:06.123456789");
        Transaction first = database.begin();
        Row full = first.insert(
                table,
                new BigDecimal("12345678901234567890.5"),
                -99,
                new BigDecimal("-12345678901234567890.1234"),
                0.1,
                "żółć 漢字",
                new byte[] {0, -1},
                time.withNano(0),
                time,
                OffsetDateTime.parse("2031-02-03T04:05:06.5+05:30"),
                Duration.ofSeconds(90_061, 1));
        first.insert(table, 2);
        first.update(full, "TEXT", null);
        first.commit();
        database.ddl().columns(table).addWithDefault("DEFAULTED", Type.number(9, 0), 7);
        Transaction second = database.begin();
        second.insert(table, 3, null, null, null, null, null, null, null, null, null, null);
        second.delete(full);
        second.commit();
        lastCommit = database.ddl().truncate(table);
        database.close();
        archive = database.redoDirectory();
    }

    @Test
    void apicurio() {
        ConnectorConfig config = withConverter(
                "apicurio",
                "io.apicurio.registry.utils.converter.AvroConverter",
                Map.of(
                        "apicurio.registry.url",
                                SharedCluster.cluster().registry().apicurioUrl(),
                        "apicurio.registry.auto-register", "true",
                        "apicurio.registry.as-confluent", "true",
                        "apicurio.registry.use-id", "contentId",
                        "apicurio.registry.headers.enabled", "false"));
        try (Source source = Source.post(config)) {
            assertSameAvro(source);
        }
    }

    /**
     * No build can resolve Confluent's converter. With {@code -Dredolent.confluent=PLUGINS} it is taken from that
     * plugin path; without, ours stands in for it, and only the example's other settings are tried.
     */
    @Test
    void confluent() {
        ConnectorConfig config = Source.example("source-confluent-converter.json", "confluent", archive);
        String plugins = System.getProperty("redolent.confluent");
        if (plugins == null) {
            for (String converter : CONVERTERS) {
                config = config.with(converter, "io.redolent.converters.avro.AvroConverter");
            }
            try (Source source = Source.post(config)) {
                assertSameAvro(source);
            }
            return;
        }
        WorkerSettings settings =
                WorkerSettings.group("confluent").withPlugins(Path.of(plugins)).with("plugin.discovery", "hybrid_warn");
        try (Worker worker = SharedCluster.cluster().startWorker(settings);
                Source source = new Source(worker.rest(), config)) {
            assertSameAvro(source);
        }
    }

    @Test
    void json() throws IOException {
        ObjectMapper json = new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
        ConnectorConfig config = withConverter(
                "json", "org.apache.kafka.connect.json.JsonConverter", Map.of("decimal.format", "numeric"));
        try (Source source = Source.post(config)) {
            List<ConsumerRecord<byte[], byte[]>> records = source.takeRaw(RECORDS);
            for (int i = 0; i < RECORDS; i++) {
                byte[] key = records.get(i).key();
                byte[] value = records.get(i).value();
                assertSameValues(
                        key == null ? json.nullNode() : json.readTree(key).get("payload"),
                        ours.get(i).key());
                assertSameValues(
                        value == null
                                ? json.nullNode()
                                : comparable(json.readTree(value).get("payload")),
                        comparable(ours.get(i).value()));
            }
            source.awaitOffset(lastCommit);
        }
    }

    private static ConnectorConfig withConverter(String name, String className, Map<String, String> settings) {
        ConnectorConfig config = Source.logFiles(name, archive).without(key -> key.contains(".converter"));
        for (String converter : CONVERTERS) {
            config = config.with(converter, className);
            for (Map.Entry<String, String> setting : settings.entrySet()) {
                config = config.with(converter + "." + setting.getKey(), setting.getValue());
            }
        }
        return config;
    }

    private static void assertSameAvro(Source source) {
        List<Event> theirs = source.take(RECORDS);
        assertThat(theirs)
                .map(Event::key)
                .isEqualTo(ours.stream().map(Event::key).toList());
        assertThat(theirs)
                .map(event -> comparable(event.value()))
                .isEqualTo(ours.stream().map(event -> comparable(event.value())).toList());
        source.awaitOffset(lastCommit);
        assertThat(source.schemaChanges()).hasSize(2);
    }

    /** Without the time of processing and the connector's name. */
    private static JsonNode comparable(JsonNode envelope) {
        JsonNode copy = envelope.deepCopy();
        if (copy instanceof ObjectNode fields) {
            fields.remove(List.of("ts_ms", "ts_us", "ts_ns"));
            fields.withObjectProperty("source").remove("name");
        }
        return copy;
    }

    private static void assertSameValues(JsonNode json, JsonNode avro) throws IOException {
        if (avro.isObject()) {
            assertThat(json.fieldNames()).toIterable().containsExactlyElementsOf(avro::fieldNames);
            for (Map.Entry<String, JsonNode> field : avro.properties()) {
                assertSameValues(json.get(field.getKey()), field.getValue());
            }
        } else if (avro.isNumber()) {
            BigDecimal number = json.isObject()
                    ? new BigDecimal(
                            new BigInteger(json.get("value").binaryValue()),
                            json.get("scale").intValue())
                    : json.decimalValue();
            assertThat(number).isEqualByComparingTo(avro.decimalValue());
        } else {
            assertThat(json.toString()).isEqualTo(avro.toString());
        }
    }
}
