package io.redolent.benchmarks.converter;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;

/** Debezium's update events, and keys, for tables of several shapes. */
enum Envelopes {
    KEY(1, 0),
    NARROW(2, 20),
    TEN_COLUMNS(10, 20),
    WIDE(300, 20),
    LONG_TEXTS(10, 2_000),
    LOBS(10, 50_000);

    private static final int BYTES_IN_ALL = 2 << 20;
    private static final String TEXT = "the quick brown fox jumps ";

    /** A table's columns take these in turn. */
    private static final List<Schema> TYPES = List.of(
            Schema.OPTIONAL_INT64_SCHEMA,
            Schema.OPTIONAL_STRING_SCHEMA,
            Schema.OPTIONAL_INT32_SCHEMA,
            Decimal.builder(2)
                    .parameter("connect.decimal.precision", "12")
                    .optional()
                    .build(),
            Schema.OPTIONAL_STRING_SCHEMA,
            SchemaBuilder.int64().name("io.debezium.time.Timestamp").optional().build(),
            Schema.OPTIONAL_FLOAT64_SCHEMA,
            SchemaBuilder.struct()
                    .name("io.debezium.data.VariableScaleDecimal")
                    .optional()
                    .field("scale", Schema.INT32_SCHEMA)
                    .field("value", Schema.BYTES_SCHEMA)
                    .build(),
            Schema.OPTIONAL_STRING_SCHEMA,
            SchemaBuilder.int64()
                    .name("io.debezium.time.MicroTimestamp")
                    .optional()
                    .build());

    private static final Schema SOURCE = SchemaBuilder.struct()
            .name("io.debezium.connector.oracle.Source")
            .field("version", Schema.STRING_SCHEMA)
            .field("connector", Schema.STRING_SCHEMA)
            .field("name", Schema.STRING_SCHEMA)
            .field("ts_ms", Schema.INT64_SCHEMA)
            .field(
                    "snapshot",
                    SchemaBuilder.string().optional().defaultValue("false").build())
            .field("db", Schema.STRING_SCHEMA)
            .field("schema", Schema.STRING_SCHEMA)
            .field("table", Schema.STRING_SCHEMA)
            .field("txId", Schema.OPTIONAL_STRING_SCHEMA)
            .field("scn", Schema.OPTIONAL_STRING_SCHEMA)
            .field("commit_scn", Schema.OPTIONAL_STRING_SCHEMA)
            .field("redo_thread", Schema.OPTIONAL_INT32_SCHEMA)
            .build();

    private final int columns;
    private final int longestText;

    Envelopes(int columns, int longestText) {
        this.columns = columns;
        this.longestText = longestText;
    }

    /** Records of one schema, few enough to stay in the processor's cache, as a worker's batch does. */
    List<Struct> records() {
        Schema schema = schema();
        Random random = new Random(1);
        int count = Math.min(1024, BYTES_IN_ALL / (columns * Math.max(longestText, 100)));
        return Stream.generate(() -> filled(schema, random))
                .limit(Math.max(count, 16))
                .toList();
    }

    private Schema schema() {
        SchemaBuilder builder = SchemaBuilder.struct().name("shop.APP." + name() + ".Value");
        for (int i = 0; i < columns; i++) {
            builder.field("COLUMN_" + i, TYPES.get(i % TYPES.size()));
        }
        if (this == KEY) {
            return builder.build();
        }
        Schema row = builder.optional().build();
        return SchemaBuilder.struct()
                .name("shop.APP." + name() + ".Envelope")
                .version(2)
                .field("before", row)
                .field("after", row)
                .field("source", SOURCE)
                .field("op", Schema.STRING_SCHEMA)
                .field("ts_ms", Schema.OPTIONAL_INT64_SCHEMA)
                .build();
    }

    private Struct filled(Schema schema, Random random) {
        Struct struct = new Struct(schema);
        for (Field field : schema.fields()) {
            struct.put(
                    field,
                    switch (field.schema().type()) {
                        case STRUCT -> filled(field.schema(), random);
                        case INT32 -> random.nextInt(1000);
                        case INT64 -> random.nextLong(2_000_000_000_000L);
                        case FLOAT64 -> random.nextDouble();
                        case BYTES -> number(field.schema(), random.nextInt(1_000_000));
                        default -> text(random.nextInt(4, field.name().startsWith("COLUMN_") ? longestText : 20));
                    });
        }
        return struct;
    }

    private static Object number(Schema schema, int unscaled) {
        return schema.name() == null ? BigInteger.valueOf(unscaled).toByteArray() : BigDecimal.valueOf(unscaled, 2);
    }

    private static String text(int length) {
        return TEXT.repeat(length / TEXT.length() + 1).substring(0, length);
    }
}
