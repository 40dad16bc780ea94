package io.redolent.benchmarks.decode;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** One finished process: its wall time and its peak resident memory, which GNU time reports. */
public record Run(double seconds, long peakBytes) {

    /** Runs the command in the directory, where its errors go to {@code errors.log}. */
    public static Run of(List<String> command, Path directory, Path output, Duration limit)
            throws IOException, InterruptedException {
        Path memory = directory.resolve("memory.txt");
        Path errors = directory.resolve("errors.log");
        List<String> timed = new ArrayList<>(List.of("time", "-f", "%M", "-o", memory.toString()));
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
        return new Run(seconds, 1024 * Long.parseLong(Files.readString(memory).strip()));
    }
}
