package io.redolent.benchmarks.corners;

import io.redolent.benchmarks.decode.Folders;
import io.redolent.benchmarks.decode.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "corners",
        description = "Times the other paths on N and on ten times N, each as a whole process: the command, and the"
                + " connector's task with the Avro converter. Needs GNU time.")
public final class Corners implements Callable<Integer> {
    @Option(names = "--corners", split = ",", description = "Of ${COMPLETION-CANDIDATES}.")
    private List<Corner> corners = new ArrayList<>(List.of(Corner.values()));

    @Option(names = "--readers", split = ",", description = "Of ${COMPLETION-CANDIDATES}.")
    private List<Reader> readers = new ArrayList<>(List.of(Reader.values()));

    @Option(names = "--directory", description = "Where logs are kept for the next run, and output is written.")
    private Path directory = Folders.work().resolve("corners");

    @Override
    public Integer call() throws IOException, InterruptedException, GeneralSecurityException {
        directory = directory.toAbsolutePath();
        // The command builds itself, and archives each subcommand's classes, on first use. That must not be timed.
        for (Reader reader : List.of(Reader.JSON, Reader.DUMP, Reader.STATS)) {
            new Trial(reader, Logs.of(Load.OLTP, 10, directory), work()).run(Corner.PLAIN);
        }
        System.out.printf("%-30s | %-16s | %s%n", "", "N", "10N");
        System.out.printf(
                "%-10s %-12s %-6s | %7s %8s | %7s %8s %7s %8s %6s %10s | %s%n",
                "Corner", "Load", "Reader", "Seconds", "Peak MB", "Seconds", "Peak MB", "CPU s", "Redo MB", "MB/s",
                "Rows/s", "10N/N");
        for (Corner corner : corners) {
            for (Load load : corner.loads) {
                for (Reader reader : corner.readers) {
                    if (readers.contains(reader)) {
                        measure(corner, load, reader);
                    }
                }
            }
        }
        Folders.emptied(work());
        return 0;
    }

    private void measure(Corner corner, Load load, Reader reader)
            throws IOException, InterruptedException, GeneralSecurityException {
        Logs logs = Logs.of(load, 10 * load.smallSize, directory);
        Run small = new Trial(reader, Logs.of(load, load.smallSize, directory), work()).run(corner);
        Run large = new Trial(reader, logs, work()).run(corner);
        double megabytes = Folders.size(logs.redo()) / 1e6;
        boolean readsAll = corner != Corner.RESTART;
        System.out.printf(
                Locale.ROOT,
                "%-10s %-12s %-6s | %7.2f %8.0f | %7.2f %8.0f %7.2f %8.0f %6s %10s | %5.1f%n",
                corner,
                load,
                reader,
                small.seconds(),
                small.peakBytes() / 1e6,
                large.seconds(),
                large.peakBytes() / 1e6,
                large.cpuSeconds(),
                megabytes,
                readsAll ? rate(megabytes, large) : "",
                readsAll ? rate((double) logs.rows(), large) : "",
                large.seconds() / small.seconds());
    }

    private static String rate(double amount, Run run) {
        return String.format(Locale.ROOT, "%,.0f", amount / run.seconds());
    }

    private Path work() {
        return directory.resolve("work");
    }
}
