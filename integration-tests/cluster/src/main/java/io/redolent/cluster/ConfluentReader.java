package io.redolent.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Map;
import org.apache.flink.avro.registry.confluent.shaded.io.confluent.kafka.schemaregistry.client.CachedSchemaRegistryClient;
import org.apache.flink.avro.shaded.org.apache.avro.LogicalTypes;
import org.apache.flink.avro.shaded.org.apache.avro.Schema;
import org.apache.flink.avro.shaded.org.apache.avro.generic.GenericData;
import org.apache.flink.avro.shaded.org.apache.avro.generic.GenericDatumReader;
import org.apache.flink.avro.shaded.org.apache.avro.generic.GenericRecord;
import org.apache.flink.avro.shaded.org.apache.avro.io.Decoder;
import org.apache.flink.avro.shaded.org.apache.avro.io.DecoderFactory;
import org.apache.flink.formats.avro.registry.confluent.ConfluentSchemaRegistryCoder;
import org.jspecify.annotations.Nullable;

/** Reads keys and values with none of our code: Confluent's registry client and Avro, as Flink ships them. */
public final class ConfluentReader {
    private static final int CACHED_SCHEMAS = 1000;
    private static final String VARIABLE_SCALE_DECIMAL = "io.debezium.data.VariableScaleDecimal";
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private final ConfluentSchemaRegistryCoder coder;

    ConfluentReader(Registry registry) {
        coder = new ConfluentSchemaRegistryCoder(new CachedSchemaRegistryClient(registry.url(), CACHED_SCHEMAS));
    }

    public GenericRecord read(byte[] message) {
        return Wait.unchecked("read an Avro message", () -> {
            ByteArrayInputStream in = new ByteArrayInputStream(message);
            Schema schema = coder.readSchema(in);
            Decoder decoder = DecoderFactory.get().directBinaryDecoder(in, null);
            GenericRecord record = new GenericDatumReader<GenericRecord>(schema).read(null, decoder);
            if (in.available() > 0) {
                throw new ClusterException(in.available() + " bytes follow an Avro " + schema.getFullName());
            }
            return record;
        });
    }

    /** As a tree in which decimals, of fixed or variable scale, are numbers. A tombstone is a null node. */
    public JsonNode readTree(byte @Nullable [] message) {
        if (message == null) {
            return NODES.nullNode();
        }
        GenericRecord record = read(message);
        return tree(record.getSchema(), record);
    }

    private static JsonNode tree(Schema schema, @Nullable Object value) {
        if (value == null) {
            return NODES.nullNode();
        }
        return switch (schema.getType()) {
            case UNION -> tree(schema.getTypes().get(GenericData.get().resolveUnion(schema, value)), value);
            case RECORD -> record((GenericRecord) value);
            case ARRAY -> {
                ArrayNode array = NODES.arrayNode();
                ((Collection<?>) value).forEach(element -> array.add(tree(schema.getElementType(), element)));
                yield array;
            }
            case MAP -> {
                ObjectNode map = NODES.objectNode();
                ((Map<?, ?>) value)
                        .forEach((key, entry) -> map.set(key.toString(), tree(schema.getValueType(), entry)));
                yield map;
            }
            case BYTES ->
                schema.getLogicalType() instanceof LogicalTypes.Decimal type
                        ? decimal(value, type.getScale())
                        : NODES.binaryNode(bytes(value));
            case STRING, ENUM -> NODES.textNode(value.toString());
            default -> JsonHttp.JSON.valueToTree(value);
        };
    }

    private static JsonNode record(GenericRecord record) {
        if (record.getSchema().getFullName().equals(VARIABLE_SCALE_DECIMAL)) {
            return decimal(record.get("value"), (Integer) record.get("scale"));
        }
        ObjectNode node = NODES.objectNode();
        for (Schema.Field field : record.getSchema().getFields()) {
            node.set(field.name(), tree(field.schema(), record.get(field.pos())));
        }
        return node;
    }

    private static JsonNode decimal(Object unscaled, int scale) {
        return NODES.numberNode(new BigDecimal(new BigInteger(bytes(unscaled)), scale));
    }

    private static byte[] bytes(Object value) {
        ByteBuffer buffer = ((ByteBuffer) value).duplicate();
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return bytes;
    }
}
