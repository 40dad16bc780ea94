package io.redolent.testing;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.connect.data.Date;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.data.Time;
import org.apache.kafka.connect.data.Timestamp;
import org.jspecify.annotations.Nullable;

/** Seeded Connect schemas of every type and attribute, and values for them. */
public final class RandomConnectData {
    private static final List<Schema.Type> PRIMITIVES = List.of(Schema.Type.values()).stream()
            .filter(Schema.Type::isPrimitive)
            .toList();
    private static final List<String> PIECES =
            List.of("a", "Zz", " ", "\"", "\\", "\0", "\n", "é", "中", "😀", "0123456789");
    private static final List<Double> ODD_DOUBLES =
            List.of(Double.NaN, Double.NEGATIVE_INFINITY, -0.0, Double.MIN_VALUE);
    private static final int DAY_MILLIS = 86_400_000;

    private final Random random;
    private final String prefix;
    private final List<Schema> structs = new ArrayList<>();
    private int names;
    private boolean hasUnnamedEntries;

    public RandomConnectData(long seed) {
        this(seed, "");
    }

    /** The prefix starts the names of fields, and may be illegal in Avro. */
    public RandomConnectData(long seed, String prefix) {
        this.prefix = prefix;
        // Neighbouring seeds start Random with nearly the same draws.
        random = new Random(new Random(seed).nextLong());
    }

    /** Mostly a struct, as records are. */
    public Schema schema() {
        return oneIn(5) ? schema(2) : decorate(struct(3));
    }

    public @Nullable Object value(Schema schema) {
        return schema.isOptional() && oneIn(4) ? null : present(schema, true);
    }

    private Schema schema(int depth) {
        int choice = random.nextInt(depth == 0 ? 13 : 19);
        if (choice == 18 && !structs.isEmpty()) {
            return pick(structs);
        }
        return decorate(
                switch (choice) {
                    case 0, 1, 2, 3, 4, 5, 6, 7 -> named(SchemaBuilder.type(pick(PRIMITIVES)));
                    case 8 -> Decimal.builder(random.nextInt(-3, 70));
                    case 9 ->
                        Decimal.builder(random.nextInt(-3, 12))
                                .parameter("connect.decimal.precision", String.valueOf(random.nextInt(1, 39)));
                    case 10 -> Date.builder();
                    case 11 -> Time.builder();
                    case 12 -> Timestamp.builder();
                    case 13 -> named(SchemaBuilder.array(schema(depth - 1)));
                    case 14 -> named(SchemaBuilder.map(Schema.STRING_SCHEMA, schema(depth - 1)));
                    case 15 -> entries(depth);
                    default -> struct(depth - 1);
                });
    }

    /** All unnamed maps of this kind get one Avro name, so a schema can hold only one. */
    private SchemaBuilder entries(int depth) {
        SchemaBuilder map =
                SchemaBuilder.map(oneIn(2) ? Schema.INT32_SCHEMA : Schema.OPTIONAL_STRING_SCHEMA, schema(depth - 1));
        boolean needsName = hasUnnamedEntries;
        hasUnnamedEntries = true;
        return needsName ? map.name(name()) : map;
    }

    private SchemaBuilder struct(int depth) {
        SchemaBuilder struct =
                oneIn(3) ? SchemaBuilder.struct() : SchemaBuilder.struct().name(name());
        for (int i = random.nextInt(8); i > 0; i--) {
            struct.field(prefix + "f" + i, schema(depth));
        }
        return struct;
    }

    private SchemaBuilder named(SchemaBuilder builder) {
        return oneIn(4) ? builder.name(name()) : builder;
    }

    private String name() {
        return pick(List.of("", "shop.", "shop.APP.")) + "Name" + names++;
    }

    private Schema decorate(SchemaBuilder builder) {
        if (oneIn(2)) {
            builder.optional();
        }
        if (oneIn(5)) {
            builder.doc(text());
        }
        if (builder.version() == null && oneIn(5)) {
            builder.version(random.nextInt(1, 9));
        }
        if (oneIn(4)) {
            builder.parameter(pick(List.of("length", "avro.java.note", "__debezium.source.column.type")), text());
        }
        if (oneIn(4) && holdsOnlyPrimitives(builder)) {
            builder.defaultValue(present(builder, false));
        }
        Schema schema = builder.build();
        if (schema.type() == Schema.Type.STRUCT) {
            structs.add(schema);
        }
        return schema;
    }

    private static boolean holdsOnlyPrimitives(Schema schema) {
        return switch (schema.type()) {
            case ARRAY -> isRequiredPrimitive(schema.valueSchema());
            case MAP -> schema.keySchema().equals(Schema.STRING_SCHEMA) && isRequiredPrimitive(schema.valueSchema());
            case STRUCT -> false;
            default -> true;
        };
    }

    /** Confluent's converter reads the optional items of a default as null, so it is no reference for those. */
    private static boolean isRequiredPrimitive(Schema item) {
        return item.type().isPrimitive() && !item.isOptional();
    }

    /** Values that are not odd are those that JSON can state, as a default must be. */
    @SuppressWarnings("JavaUtilDate") // Connect's logical types are made of it.
    private Object present(Schema schema, boolean odd) {
        return switch (String.valueOf(schema.name())) {
            case Decimal.LOGICAL_NAME ->
                new BigDecimal(
                        new BigInteger(random.nextInt(1, 130), random)
                                .multiply(BigInteger.valueOf(random.nextInt(-1, 2))),
                        Integer.parseInt(schema.parameters().get(Decimal.SCALE_FIELD)));
            case Date.LOGICAL_NAME -> new java.util.Date((long) random.nextInt(-100_000, 100_000) * DAY_MILLIS);
            case Time.LOGICAL_NAME -> new java.util.Date(random.nextInt(DAY_MILLIS));
            case Timestamp.LOGICAL_NAME -> new java.util.Date(anyLong());
            default -> plain(schema, odd);
        };
    }

    private Object plain(Schema schema, boolean odd) {
        return switch (schema.type()) {
            case BOOLEAN -> random.nextBoolean();
            case INT8 -> (byte) anyLong();
            case INT16 -> (short) anyLong();
            case INT32 -> (int) anyLong();
            case INT64 -> anyLong();
            case FLOAT32 -> (float) anyDouble(odd);
            case FLOAT64 -> anyDouble(odd);
            case STRING -> text();
            case BYTES -> bytes();
            case ARRAY -> list(schema.valueSchema(), odd);
            case MAP -> map(schema, odd);
            case STRUCT -> structValue(schema);
        };
    }

    private List<@Nullable Object> list(Schema item, boolean odd) {
        List<@Nullable Object> list = new ArrayList<>();
        for (int i = random.nextInt(4); i > 0; i--) {
            list.add(odd ? value(item) : present(item, false));
        }
        return list;
    }

    private Map<@Nullable Object, @Nullable Object> map(Schema schema, boolean odd) {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        list(schema.valueSchema(), odd).forEach(member -> map.put(value(schema.keySchema()), member));
        return map;
    }

    private Struct structValue(Schema schema) {
        Struct struct = new Struct(schema);
        for (Field field : schema.fields()) {
            struct.put(field, value(field.schema()));
        }
        return struct;
    }

    private Object bytes() {
        byte[] bytes = new byte[random.nextInt(oneIn(20) ? 2000 : 8)];
        random.nextBytes(bytes);
        return oneIn(2) ? bytes : ByteBuffer.wrap(bytes);
    }

    private String text() {
        StringBuilder text = new StringBuilder();
        for (int i = random.nextInt(oneIn(20) ? 200 : 5); i > 0; i--) {
            text.append(pick(PIECES));
        }
        return text.toString();
    }

    private long anyLong() {
        return random.nextLong() >> random.nextInt(Long.SIZE);
    }

    private double anyDouble(boolean odd) {
        return odd && oneIn(5) ? pick(ODD_DOUBLES) : random.nextGaussian() * anyLong();
    }

    private boolean oneIn(int chances) {
        return random.nextInt(chances) == 0;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
