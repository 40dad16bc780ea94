package io.redolent.benchmarks.decode;

import io.redolent.simulator.Change;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "decode",
        description =
                "Times `redolent mine --format json` beside OpenLogReplicator, each as a whole process that writes"
                        + " to a file. Needs GNU time.")
public final class DecodeSpeed implements Callable<Integer> {
    private static final Duration LIMIT = Duration.ofMinutes(30);

    @Parameters(paramLabel = "PEER", description = "The OpenLogReplicator 1.9 program.")
    private Path program = Path.of("");

    @Option(names = "--size", paramLabel = "MB", description = "Megabytes of redo for each workload.")
    private int megabytes = 1000;

    @Option(names = "--rounds", description = "Turns for each side. The median is printed.")
    private int rounds = 3;

    @Option(names = "--workloads", split = ",", description = "Of ${COMPLETION-CANDIDATES}.")
    private List<RedoLoad> loads = new ArrayList<>(List.of(RedoLoad.values()));

    @Option(names = "--directory", description = "Where logs are kept for the next run, and output is written.")
    private Path directory = Folders.work().resolve("decode");

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path ourWork = Folders.emptied(directory.toAbsolutePath().resolve("redolent"));
        // The command builds itself on first use, which must not be timed.
        Run.of(List.of(Run.redolent(), "--version"), ourWork, ourWork.resolve("version.txt"), LIMIT);
        System.out.printf(
                "%-11s %-18s %8s %8s %10s %8s %6s%n",
                "Workload", "Decoder", "Seconds", "MB/s", "Rows/s", "Peak MB", "Ratio");
        for (RedoLoad load : loads) {
            measure(load, ourWork, ourWork.resolveSibling("peer"));
        }
        return 0;
    }

    private void measure(RedoLoad load, Path ourWork, Path peerWork) throws IOException, InterruptedException {
        Path logs = load.logs(directory.toAbsolutePath(), megabytes);
        Path output = ourWork.resolve("changes.jsonl");
        List<String> mine = List.of(
                Run.redolent(),
                "mine",
                "--dictionary",
                logs.resolve("dictionary.json").toString(),
                "--format",
                "json",
                logs.resolve("redo").toString());
        List<Run> ours = new ArrayList<>();
        List<Run> theirs = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            settleDisk();
            theirs.add(new Peer(program, LIMIT).run(logs, peerWork));
            settleDisk();
            ours.add(Run.of(mine, Folders.emptied(ourWork), output, LIMIT));
        }
        long rows;
        try (Stream<String> lines = Files.lines(output)) {
            rows = new PeerOutput(logs, peerWork)
                    .requireSameAs(lines.map(Change::fromJson).iterator());
        }
        long bytes = Folders.size(logs.resolve("redo"));
        print(load, "OpenLogReplicator", theirs, bytes, rows, median(theirs));
        print(load, "Redolent", ours, bytes, rows, median(theirs));
        Folders.emptied(ourWork);
        Folders.emptied(peerWork);
    }

    /** Otherwise each side would be slowed by the writing back of the other's output. */
    private static void settleDisk() throws IOException, InterruptedException {
        new ProcessBuilder("sync").inheritIO().start().waitFor();
    }

    private static void print(
            RedoLoad load, String decoder, List<Run> runs, long bytes, long rows, double peerSeconds) {
        double seconds = median(runs);
        long peak = runs.stream().mapToLong(Run::peakBytes).max().orElseThrow();
        System.out.printf(
                Locale.ROOT,
                "%-11s %-18s %8.2f %8.0f %,10.0f %8.0f %5.2fx%n",
                load,
                decoder,
                seconds,
                bytes / 1e6 / seconds,
                rows / seconds,
                peak / 1e6,
                peerSeconds / seconds);
    }

    static double median(List<Run> runs) {
        double[] seconds = runs.stream().mapToDouble(Run::seconds).sorted().toArray();
        return (seconds[(seconds.length - 1) / 2] + seconds[seconds.length / 2]) / 2;
    }
}
