package io.redolent.benchmarks.converter;

import io.redolent.testing.MemoryRegistry;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.storage.Converter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * One thread, both converters on their default settings, taking turns. Time is that thread's CPU time, so other
 * processes do not count, and neither does the collection of garbage.
 */
@Command(name = "converter", description = "Times our Avro converter and Confluent's, in both directions.")
public final class ConverterSpeed implements Callable<Integer> {
    private static final int WARM_UP_TURNS = 4;
    private static final long TURN_NANOS = 200_000_000L;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    @Mixin
    Converters converters = new Converters();

    @Option(names = "--turns", description = "Timed turns for each converter, direction and shape of record.")
    int turns = 7;

    @Override
    public Integer call() throws IOException, ReflectiveOperationException {
        try (MemoryRegistry registry = MemoryRegistry.start()) {
            Map<String, String> settings = Map.of("schema.registry.url", registry.url());
            Converter ours = converters.ours(settings);
            Converter theirs = converters.confluents(settings);
            System.out.println("Medians in records/s. Both sides give equal bytes and values.");
            System.out.printf(
                    "%-12s %8s %-11s %12s %12s %6s%n",
                    "Records", "Bytes", "Direction", "Redolent", "Confluent", "Ratio");
            for (Envelopes shape : Envelopes.values()) {
                compare(shape.name().toLowerCase(Locale.ROOT), shape.records(), ours, theirs);
            }
            return 0;
        }
    }

    private void compare(String topic, List<Struct> records, Converter ours, Converter theirs) {
        Schema schema = records.get(0).schema();
        List<byte[]> messages = new ArrayList<>();
        for (Struct record : records) {
            byte[] message = theirs.fromConnectData(topic, schema, record);
            if (!Arrays.equals(message, ours.fromConnectData(topic, schema, record))
                    || !ours.toConnectData(topic, message).equals(theirs.toConnectData(topic, message))) {
                throw new IllegalStateException(
                        "The converters disagree on record " + messages.size() + " of " + topic);
            }
            messages.add(message);
        }
        String label = "%-12s %,8d"
                .formatted(
                        topic,
                        messages.stream().mapToInt(message -> message.length).sum() / messages.size());
        race(
                label + " to Avro   ",
                records.size(),
                i -> ours.fromConnectData(topic, schema, records.get(i)),
                i -> theirs.fromConnectData(topic, schema, records.get(i)));
        race(
                label + " to Connect",
                records.size(),
                i -> ours.toConnectData(topic, messages.get(i)),
                i -> theirs.toConnectData(topic, messages.get(i)));
    }

    private void race(String label, int count, IntFunction<Object> ours, IntFunction<Object> theirs) {
        // Results are kept, so that the JIT cannot drop the work.
        Object[] results = new Object[count];
        double[] ourRates = new double[WARM_UP_TURNS + turns];
        double[] theirRates = new double[ourRates.length];
        for (int turn = 0; turn < ourRates.length; turn++) {
            ourRates[turn] = rate(ours, results);
            theirRates[turn] = rate(theirs, results);
        }
        double our = median(ourRates);
        double their = median(theirRates);
        System.out.printf("%-33s %,12.0f %,12.0f %5.1fx%n", label, our, their, our / their);
    }

    private static double rate(IntFunction<Object> conversion, Object[] results) {
        long start = THREADS.getCurrentThreadCpuTime();
        long count = 0;
        long spent = 0;
        for (; spent < TURN_NANOS; count += results.length) {
            Arrays.setAll(results, conversion);
            spent = THREADS.getCurrentThreadCpuTime() - start;
        }
        return count * 1e9 / spent;
    }

    private double median(double[] rates) {
        return Arrays.stream(rates).skip(WARM_UP_TURNS).sorted().toArray()[turns / 2];
    }
}
