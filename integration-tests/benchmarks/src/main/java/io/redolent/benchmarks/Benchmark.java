package io.redolent.benchmarks;

import io.redolent.benchmarks.connector.KafkaSpeed;
import io.redolent.benchmarks.connector.Latency;
import io.redolent.benchmarks.connector.LoadSpeed;
import io.redolent.benchmarks.connector.Memory;
import io.redolent.benchmarks.converter.ConverterCheck;
import io.redolent.benchmarks.converter.ConverterSpeed;
import io.redolent.benchmarks.corners.Corners;
import io.redolent.benchmarks.decode.CrossCheck;
import io.redolent.benchmarks.decode.DecodeSpeed;
import io.redolent.benchmarks.decode.DumpCheck;
import io.redolent.benchmarks.decode.StartTime;
import io.redolent.benchmarks.dictionary.DictionaryScale;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The entry point of bin/benchmark. */
@Command(
        name = "benchmark",
        description = "Benchmarks, and comparisons with other tools.",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        scope = ScopeType.INHERIT,
        subcommands = {
            ConverterCheck.class,
            ConverterSpeed.class,
            KafkaSpeed.class,
            Latency.class,
            Memory.class,
            LoadSpeed.class,
            DictionaryScale.class,
            CrossCheck.class,
            DecodeSpeed.class,
            DumpCheck.class,
            StartTime.class,
            Corners.class,
        })
public final class Benchmark {
    private Benchmark() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }
}
