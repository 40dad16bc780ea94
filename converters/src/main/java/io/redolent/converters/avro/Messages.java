package io.redolent.converters.avro;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.redolent.converters.registry.SchemaRegistry;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.apache.avro.AvroRuntimeException;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.errors.DataException;

/**
 * Writes and reads whole messages: a zero byte, the schema's id in four bytes, then Avro.
 *
 * <p>Each topic keeps the writer and reader that it used last, so a record costs one lookup and one comparison.
 */
final class Messages {
    private static final int HEADER_LENGTH = 5;
    private static final ThreadLocal<AvroOutput> OUTPUT = ThreadLocal.withInitial(AvroOutput::new);

    private final SchemaRegistry registry;
    private final Subjects subjects;
    private final Registrar registrar;
    private final String part;
    private final boolean metaData;
    private final UnaryOperator<String> names;
    private final Map<String, Encoder> lastEncoders = new ConcurrentHashMap<>();
    private final Map<String, Decoder> lastDecoders = new ConcurrentHashMap<>();
    private final LoadingCache<TopicSchema, Encoder> encoders;
    private final LoadingCache<TopicId, Decoder> decoders;

    private record TopicSchema(String topic, Schema schema) {}

    private record TopicId(String topic, int id) {}

    private record Encoder(Schema schema, byte[] header, Writers.Writer writer) {}

    private record Decoder(int id, Schema schema, Readers.Reader reader) {}

    Messages(AvroConverterConfig config, boolean isKey, SchemaRegistry registry) {
        this.registry = registry;
        subjects = new Subjects(config, isKey, registry);
        registrar = new Registrar(config, registry);
        part = isKey ? "key" : "value";
        metaData = config.getBoolean(AvroConverterConfig.META_DATA);
        names = config.getBoolean(AvroConverterConfig.SCRUB) ? AvroSchemas::scrub : UnaryOperator.identity();
        encoders = Caffeine.newBuilder()
                .maximumSize(config.getInt(AvroConverterConfig.CACHE_SIZE))
                .build(key -> encoder(key.topic(), key.schema()));
        decoders = Caffeine.newBuilder()
                .maximumSize(config.getInt(AvroConverterConfig.ID_CACHE_SIZE))
                .build(key -> decoder(key.topic(), key.id()));
    }

    byte[] write(String topic, Schema schema, Object value) {
        Encoder encoder = lastEncoders.get(topic);
        if (encoder == null || !encoder.schema().equals(schema)) {
            encoder = encoders.get(new TopicSchema(topic, schema));
            lastEncoders.put(topic, encoder);
        }
        AvroOutput out = OUTPUT.get();
        try {
            out.writeRaw(encoder.header());
            encoder.writer().write(value, out);
            return out.toArray();
        } catch (DataException | ClassCastException e) {
            throw new DataException("Cannot write a record for topic " + topic + " as Avro: " + e.getMessage(), e);
        } finally {
            out.clear();
        }
    }

    SchemaAndValue read(String topic, byte[] bytes) {
        if (bytes.length < HEADER_LENGTH || bytes[0] != 0) {
            throw new DataException("A " + part + " in topic " + topic
                    + " does not start with a zero byte and a schema id. It was written with another converter.");
        }
        int id = ByteBuffer.wrap(bytes).getInt(1);
        Decoder decoder = lastDecoders.get(topic);
        if (decoder == null || decoder.id() != id) {
            decoder = decoders.get(new TopicId(topic, id));
            lastDecoders.put(topic, decoder);
        }
        try {
            AvroInput in = new AvroInput(bytes, HEADER_LENGTH);
            Object value = decoder.reader().read(in);
            if (in.remaining() > 0) {
                throw new DataException(in.remaining() + " bytes are left over");
            }
            return value == null ? SchemaAndValue.NULL : new SchemaAndValue(decoder.schema(), value);
        } catch (DataException | NumberFormatException e) {
            throw new DataException(
                    "A " + part + " in topic " + topic + " does not fit schema " + id + ": " + e.getMessage(), e);
        }
    }

    private Encoder encoder(String topic, Schema schema) {
        org.apache.avro.Schema own;
        try {
            // Parsed again, as readers will see it: the text defines each name only once.
            own = Registrar.parse(AvroSchemas.of(schema, metaData, names).toString());
        } catch (AvroRuntimeException e) {
            throw new DataException(
                    "The " + part + " schema for topic " + topic + " is not valid Avro: " + e.getMessage()
                            + ". For illegal names, set " + AvroConverterConfig.SCRUB + "=true.",
                    e);
        }
        // Compiled first, so that a schema that cannot be written is never registered.
        Writers.Writer writer = writer(schema, own);
        Registrar.Registered registered = registrar.resolve(subjects.of(topic, own), own);
        byte[] header =
                ByteBuffer.allocate(HEADER_LENGTH).putInt(1, registered.id()).array();
        return new Encoder(
                schema, header, registered.schema().equals(own) ? writer : writer(schema, registered.schema()));
    }

    private Writers.Writer writer(Schema schema, org.apache.avro.Schema avro) {
        Writers.Slot slot = new Writers(names).compile(schema, avro, part);
        if (avro.getType() != org.apache.avro.Schema.Type.BYTES) {
            return slot::write;
        }
        // Bytes that are a whole message have no length before them.
        UnaryOperator<Object> toPlain = LogicalValues.toPlain(schema);
        return (value, out) -> out.writeRaw(LogicalValues.bytes(toPlain.apply(value)));
    }

    private Decoder decoder(String topic, int id) {
        String text = registry.schema(id);
        org.apache.avro.Schema avro;
        try {
            avro = Registrar.parse(text);
        } catch (AvroRuntimeException e) {
            throw new DataException("Schema " + id + " is not valid Avro: " + e.getMessage(), e);
        }
        Integer version = avro.isUnion() || avro.getObjectProp(AvroNames.VERSION) != null
                ? null
                : registry.find(subjects.of(topic, avro), text)
                        .map(SchemaRegistry.Version::number)
                        .orElse(null);
        Schema schema = ConnectSchemas.of(avro, metaData, version);
        return new Decoder(
                id,
                schema,
                avro.getType() == org.apache.avro.Schema.Type.BYTES
                        ? Readers.rest(schema)
                        : Readers.compile(avro, schema));
    }
}
