package io.redolent.converters.avro;

import static org.assertj.core.api.Assertions.assertThat;

import io.redolent.testing.MemoryRegistry;
import io.redolent.testing.RandomConnectData;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.avro.registry.confluent.shaded.io.confluent.kafka.schemaregistry.client.CachedSchemaRegistryClient;
import org.apache.flink.avro.shaded.org.apache.avro.generic.GenericDatumReader;
import org.apache.flink.avro.shaded.org.apache.avro.generic.GenericRecord;
import org.apache.flink.avro.shaded.org.apache.avro.io.DecoderFactory;
import org.apache.flink.formats.avro.registry.confluent.ConfluentSchemaRegistryCoder;
import org.apache.kafka.connect.data.ConnectSchema;
import org.apache.kafka.connect.data.Date;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.Test;

/** Confluent's client and an Avro library of another version, both inside the Flink jar, read what we write. */
class ConfluentClientTest {
    private static final int SEEDS = 400;

    @Test
    void confluentsClientAndOurReaderSeeTheValuesThatWereWritten() throws IOException {
        try (MemoryRegistry registry = MemoryRegistry.start()) {
            AvroConverter converter = new AvroConverter();
            converter.configure(Map.of("schema.registry.url", registry.url()), false);
            var coder = new ConfluentSchemaRegistryCoder(new CachedSchemaRegistryClient(registry.url(), SEEDS));
            for (int seed = 0; seed < SEEDS; seed++) {
                RandomConnectData random = new RandomConnectData(seed);
                Schema schema = SchemaBuilder.struct()
                        .name("Top")
                        .field("any", random.schema())
                        .build();
                for (int i = 0; i < 5; i++) {
                    Object value = random.value(schema);
                    byte[] bytes = converter.fromConnectData("t" + seed, schema, value);

                    ByteArrayInputStream in = new ByteArrayInputStream(bytes);
                    Object read = new GenericDatumReader<>(coder.readSchema(in))
                            .read(null, DecoderFactory.get().directBinaryDecoder(in, null));
                    SchemaAndValue back = converter.toConnectData("t" + seed, bytes);

                    ConnectSchema.validateValue(back.schema(), back.value());
                    assertThat(in.available()).isZero();
                    assertThat(plain(schema, read)).as("seed %d", seed).isEqualTo(plain(schema, value));
                    assertThat(plain(back.schema(), back.value()))
                            .as("seed %d", seed)
                            .isEqualTo(plain(schema, value));
                }
            }
        }
    }

    /** A Connect or generic Avro value as lists, maps and scalars. */
    private static Object plain(Schema schema, Object value) {
        if (value == null) {
            return null;
        }
        return switch (schema.type()) {
            case STRING -> value.toString();
            case INT8, INT16, INT32, INT64 ->
                value instanceof java.util.Date date
                        ? date.toInstant().toEpochMilli() / (Date.LOGICAL_NAME.equals(schema.name()) ? 86_400_000 : 1)
                        : ((Number) value).longValue();
            case BYTES ->
                value instanceof BigDecimal decimal
                        ? ByteBuffer.wrap(decimal.unscaledValue().toByteArray())
                        : value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
            case ARRAY ->
                ((List<?>) value)
                        .stream().map(item -> plain(schema.valueSchema(), item)).toList();
            case MAP -> plainMap(schema, value);
            case STRUCT ->
                schema.fields().stream()
                        .map(field -> plain(
                                field.schema(),
                                value instanceof Struct struct
                                        ? struct.getWithoutDefault(field.name())
                                        : ((GenericRecord) value).get(field.name())))
                        .toList();
            default -> value;
        };
    }

    private static Map<Object, Object> plainMap(Schema schema, Object value) {
        Map<Object, Object> plain = new HashMap<>();
        if (value instanceof Map<?, ?> map) {
            map.forEach(
                    (key, member) -> plain.put(plain(schema.keySchema(), key), plain(schema.valueSchema(), member)));
        } else {
            for (Object item : (List<?>) value) {
                GenericRecord entry = (GenericRecord) item;
                plain.put(plain(schema.keySchema(), entry.get("key")), plain(schema.valueSchema(), entry.get("value")));
            }
        }
        return plain;
    }
}
