package io.redolent.benchmarks.converter;

import io.redolent.testing.MemoryRegistry;
import io.redolent.testing.RandomConnectData;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.storage.Converter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Both converters use one registry that tells schemas apart by their text, so equal bytes mean equal schemas. */
@Command(
        name = "converter-check",
        description = "Compares schemas, bytes and values read back with Confluent's converter.")
public final class ConverterCheck implements Callable<Integer> {
    private static final int VALUES_PER_SCHEMA = 10;
    private static final List<Map.Entry<String, String>> VARIANTS = List.of(
            Map.entry("connect.meta.data", "true"),
            Map.entry("connect.meta.data", "false"),
            Map.entry("scrub.invalid.names", "true"));

    @Mixin
    Converters converters = new Converters();

    @Option(names = "--seeds", description = "How many random schemas for each setting.")
    int seeds = 2000;

    private int compared;
    private int different;
    private int unwritable;
    private int unreadable;

    @Override
    public Integer call() throws IOException, ReflectiveOperationException {
        for (Map.Entry<String, String> variant : VARIANTS) {
            try (MemoryRegistry registry = MemoryRegistry.start()) {
                Map<String, String> settings = Map.of(
                        "schema.registry.url",
                        registry.url(),
                        "ignore.default.for.nullables",
                        "true",
                        variant.getKey(),
                        variant.getValue());
                Converter ours = converters.ours(settings);
                Converter theirs = converters.confluents(settings);
                for (int seed = 0; seed < seeds; seed++) {
                    String prefix = variant.getKey().startsWith("scrub") ? "1$ é#" : "";
                    compare("seed" + seed, new RandomConnectData(seed, prefix), ours, theirs, registry);
                }
            }
            System.out.printf(
                    "%s: %d values compared, %d differ. Confluent's could not write %d more, nor read %d.%n",
                    variant, compared, different, unwritable, unreadable);
            if (different > 0 || compared == 0) {
                return 1;
            }
            compared = unwritable = unreadable = 0;
        }
        return 0;
    }

    private void compare(
            String topic, RandomConnectData random, Converter ours, Converter theirs, MemoryRegistry registry) {
        Schema schema = random.schema();
        for (int i = 0; i < VALUES_PER_SCHEMA; i++) {
            Object value = random.value(schema);
            byte[] actual = ours.fromConnectData(topic, schema, value);
            byte[] expected;
            try {
                expected = theirs.fromConnectData(topic, schema, value);
            } catch (RuntimeException e) {
                unwritable++;
                continue;
            }
            compared++;
            if (Arrays.equals(actual, expected)) {
                compareReading(topic, actual, ours, theirs);
            } else {
                report(topic, show(actual, registry), show(expected, registry));
            }
        }
    }

    private void compareReading(String topic, byte[] bytes, Converter ours, Converter theirs) {
        SchemaAndValue actual = ours.toConnectData(topic, bytes);
        SchemaAndValue expected;
        try {
            expected = theirs.toConnectData(topic, bytes);
        } catch (RuntimeException e) {
            unreadable++;
            return;
        }
        if (!Objects.equals(actual, expected)) {
            report(
                    topic,
                    "read " + show(actual.schema()) + " " + actual.value(),
                    "read " + show(expected.schema()) + " " + expected.value());
        }
    }

    private void report(String topic, String ours, String theirs) {
        different++;
        System.out.printf("%s%n  ours:   %s%n  theirs: %s%n", topic, ours, theirs);
    }

    private static String show(byte @Nullable [] bytes, MemoryRegistry registry) {
        return bytes == null
                ? "null"
                : registry.schema(ByteBuffer.wrap(bytes).getInt(1)) + " "
                        + HexFormat.of().formatHex(bytes);
    }

    private static String show(Schema schema) {
        List<String> parts = switch (schema.type()) {
            case STRUCT ->
                schema.fields().stream().map(field -> show(field.schema())).toList();
            case ARRAY -> List.of(show(schema.valueSchema()));
            case MAP -> List.of(show(schema.keySchema()), show(schema.valueSchema()));
            default -> List.of();
        };
        return schema
                + Arrays.asList(
                                schema.isOptional(),
                                schema.version(),
                                schema.doc(),
                                schema.parameters(),
                                schema.defaultValue(),
                                parts)
                        .toString();
    }
}
