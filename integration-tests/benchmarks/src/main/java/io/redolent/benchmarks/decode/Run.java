package io.redolent.benchmarks.decode;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One finished process: its wall time and its peak resident memory, which GNU time reports. */
record Run(double seconds, long peakBytes) {

    /** Runs the command in the directory, where its errors go to {@code errors.log}. */
    static Run of(List<String> command, Path directory, Path output) throws IOException, InterruptedException {
        Path memory = directory.resolve("memory.txt");
        Path errors = directory.resolve("errors.log");
        List<String> timed = new ArrayList<>(List.of("time", "-f", "%M", "-o", memory.toString()));
        timed.addAll(command);
        long start = System.nanoTime();
        int status = new ProcessBuilder(timed)
                .directory(directory.toFile())
                .redirectOutput(output.toFile())
                .redirectError(errors.toFile())
                .start()
                .waitFor();
        double seconds = (System.nanoTime() - start) / 1e9;
        if (status != 0) {
            throw new IOException(command.get(0) + " ended with status " + status + "; see " + errors);
        }
        return new Run(seconds, 1024 * Long.parseLong(Files.readString(memory).strip()));
    }
}
