package io.redolent.benchmarks.converter;

import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;

/** Debezium's update events for a table of ten columns. */
final class Envelopes {
    private static final Schema ROW = SchemaBuilder.struct()
            .name("shop.APP.ORDERS.Value")
            .optional()
            .field("ID", Schema.INT64_SCHEMA)
            .field("CUSTOMER_ID", Schema.OPTIONAL_INT64_SCHEMA)
            .field("QUANTITY", Schema.OPTIONAL_INT32_SCHEMA)
            .field(
                    "PRICE",
                    Decimal.builder(2)
                            .parameter("connect.decimal.precision", "12")
                            .optional()
                            .build())
            .field("STATE", Schema.OPTIONAL_STRING_SCHEMA)
            .field("PRODUCT", Schema.OPTIONAL_STRING_SCHEMA)
            .field("NOTE", Schema.OPTIONAL_STRING_SCHEMA)
            .field("WEIGHT", Schema.OPTIONAL_FLOAT64_SCHEMA)
            .field(
                    "ORDERED",
                    SchemaBuilder.int64()
                            .name("io.debezium.time.Timestamp")
                            .optional()
                            .build())
            .field(
                    "CHANGED",
                    SchemaBuilder.int64()
                            .name("io.debezium.time.MicroTimestamp")
                            .optional()
                            .build())
            .build();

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

    static final Schema SCHEMA = SchemaBuilder.struct()
            .name("shop.APP.ORDERS.Envelope")
            .version(2)
            .field("before", ROW)
            .field("after", ROW)
            .field("source", SOURCE)
            .field("op", Schema.STRING_SCHEMA)
            .field("ts_ms", Schema.OPTIONAL_INT64_SCHEMA)
            .build();

    private Envelopes() {}

    static List<Struct> updates(int count) {
        Random random = new Random(1);
        return IntStream.range(0, count)
                .mapToObj(i -> filled(SCHEMA, random).put("op", "u"))
                .toList();
    }

    private static Struct filled(Schema schema, Random random) {
        Struct struct = new Struct(schema);
        for (Field field : schema.fields()) {
            struct.put(
                    field,
                    switch (field.schema().type()) {
                        case STRUCT -> filled(field.schema(), random);
                        case INT32 -> random.nextInt(1000);
                        case INT64 -> random.nextLong(2_000_000_000_000L);
                        case FLOAT64 -> random.nextDouble();
                        case BYTES -> BigDecimal.valueOf(random.nextInt(1_000_000), 2);
                        default -> "the quick brown fox jumps".substring(0, random.nextInt(4, 20));
                    });
        }
        return struct;
    }
}
