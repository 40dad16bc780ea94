package io.redolent.benchmarks.converter;

import io.redolent.testing.MemoryRegistry;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.storage.Converter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** One thread, both converters on their default settings, taking turns. */
@Command(name = "converter", description = "Times our Avro converter and Confluent's, in both directions.")
public final class ConverterSpeed implements Callable<Integer> {
    private static final String TOPIC = "shop.APP.ORDERS";
    private static final int RECORDS = 1024;
    private static final int WARM_UP_TURNS = 3;
    private static final long TURN_NANOS = 1_000_000_000L;

    @Mixin
    Converters converters = new Converters();

    @Option(names = "--turns", description = "Timed turns of one second, for each converter and direction.")
    int turns = 7;

    /** Results are kept, so that the JIT cannot drop the work. */
    private final Object[] results = new Object[RECORDS];

    @Override
    public Integer call() throws IOException, ReflectiveOperationException {
        try (MemoryRegistry registry = MemoryRegistry.start()) {
            Map<String, String> settings = Map.of("schema.registry.url", registry.url());
            Converter ours = converters.ours(settings);
            Converter theirs = converters.confluents(settings);
            List<Struct> records = Envelopes.updates(RECORDS);
            byte[][] messages = new byte[RECORDS][];
            for (int i = 0; i < RECORDS; i++) {
                messages[i] = theirs.fromConnectData(TOPIC, Envelopes.SCHEMA, records.get(i));
                if (!Arrays.equals(messages[i], ours.fromConnectData(TOPIC, Envelopes.SCHEMA, records.get(i)))
                        || !ours.toConnectData(TOPIC, messages[i]).equals(theirs.toConnectData(TOPIC, messages[i]))) {
                    System.err.println("The converters disagree on record " + i);
                    return 1;
                }
            }
            System.out.printf(
                    "Update events of about %d bytes, equal on both sides. Medians in records/s.%n",
                    messages[0].length);
            System.out.printf("%-16s %12s %12s %6s%n", "", "Redolent", "Confluent", "Ratio");
            race(
                    "Connect to Avro",
                    i -> ours.fromConnectData(TOPIC, Envelopes.SCHEMA, records.get(i)),
                    i -> theirs.fromConnectData(TOPIC, Envelopes.SCHEMA, records.get(i)));
            race(
                    "Avro to Connect",
                    i -> ours.toConnectData(TOPIC, messages[i]),
                    i -> theirs.toConnectData(TOPIC, messages[i]));
            return 0;
        }
    }

    private void race(String direction, IntFunction<Object> ours, IntFunction<Object> theirs) {
        double[] ourRates = new double[WARM_UP_TURNS + turns];
        double[] theirRates = new double[ourRates.length];
        for (int turn = 0; turn < ourRates.length; turn++) {
            ourRates[turn] = rate(ours);
            theirRates[turn] = rate(theirs);
        }
        double our = median(ourRates);
        double their = median(theirRates);
        System.out.printf("%-16s %,12.0f %,12.0f %5.1fx%n", direction, our, their, our / their);
    }

    private double rate(IntFunction<Object> conversion) {
        long start = System.nanoTime();
        long count = 0;
        for (; System.nanoTime() - start < TURN_NANOS; count += RECORDS) {
            Arrays.setAll(results, conversion);
        }
        return count * 1e9 / (System.nanoTime() - start);
    }

    private double median(double[] rates) {
        return Arrays.stream(rates).skip(WARM_UP_TURNS).sorted().toArray()[turns / 2];
    }
}
