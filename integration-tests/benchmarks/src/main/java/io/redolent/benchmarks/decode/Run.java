package io.redolent.benchmarks.decode;

import io.redolent.testing.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** One finished process: its wall time, and the CPU time and peak resident memory that GNU time reports. */
public record Run(double seconds, double cpuSeconds, long peakBytes) {
    public static String redolent() {
        return Checkout.root().resolve("bin/redolent").toString();
    }

    /** The command that runs one of the benchmarks' classes in a JVM of its own. */
    public static List<String> java(List<String> options, Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(options);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(List.of(arguments));
        return command;
    }

    /** Runs the command in the directory, where its errors go to {@code errors.log}. */
    public static Run of(List<String> command, Path directory, Path output, Duration limit)
            throws IOException, InterruptedException {
        Path usage = directory.resolve("usage.txt");
        Path errors = directory.resolve("errors.log");
        List<String> timed = new ArrayList<>(List.of("time", "-f", "%U %S %M", "-o", usage.toString()));
        timed.addAll(command);
        long start = System.nanoTime();
        Process process = new ProcessBuilder(timed)
                .directory(directory.toFile())
                .redirectOutput(output.toFile())
                .redirectError(errors.toFile())
                .start();
        if (!process.waitFor(limit.toSeconds(), TimeUnit.SECONDS)) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            throw new IOException(command.get(0) + " did not end in " + limit.toSeconds() + " s");
        }
        int status = process.exitValue();
        double seconds = (System.nanoTime() - start) / 1e9;
        if (status != 0) {
            throw new IOException(command.get(0) + " ended with status " + status + "; see " + errors);
        }
        String[] used = Files.readString(usage).strip().split(" ", 3);
        return new Run(
                seconds, Double.parseDouble(used[0]) + Double.parseDouble(used[1]), 1024 * Long.parseLong(used[2]));
    }
}
