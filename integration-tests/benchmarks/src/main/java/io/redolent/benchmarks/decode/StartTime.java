package io.redolent.benchmarks.decode;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "start",
        description = "Times `redolent mine` on the real 23ai log, as a whole process. Needs GNU time.")
public final class StartTime implements Callable<Integer> {
    @Mixin
    private RealLog logs = new RealLog();

    @Option(names = "--rounds", description = "Timed runs, after one that builds the command and its class archive.")
    private int rounds = 21;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path output = Folders.emptied(Folders.work().resolve("start")).resolve("changes.sql");
        String[] mine = {
            "mine", "--dictionary", logs.folder().resolve("dictionary.json").toString()
        };
        int expected =
                Files.readAllLines(logs.folder().resolve("expected.jsonl")).size();
        logs.run(output, mine);
        List<Run> runs = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            runs.add(logs.run(output, mine));
            long printed = Files.readAllLines(output).stream()
                    .filter(line -> !line.startsWith("--"))
                    .count();
            if (printed != expected) {
                throw new IOException(output + " has " + printed + " statements, not " + expected);
            }
        }
        DoubleSummaryStatistics seconds =
                runs.stream().mapToDouble(Run::seconds).summaryStatistics();
        System.out.printf(
                Locale.ROOT,
                "Median %.3f s (%.3f to %.3f) in %d runs; peak memory %.0f MB%n",
                DecodeSpeed.median(runs),
                seconds.getMin(),
                seconds.getMax(),
                rounds,
                runs.stream().mapToLong(Run::peakBytes).max().orElseThrow() / 1e6);
        return 0;
    }
}
