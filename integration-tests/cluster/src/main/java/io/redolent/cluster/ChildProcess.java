package io.redolent.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** A program that we started, with its output in a file. It shares our working directory, for relative paths. */
final class ChildProcess {
    private static final int TAIL_LINES = 25;

    private final String name;
    private final Path logFile;
    private final Process process;

    ChildProcess(String name, List<String> command, Path logFile) {
        this.name = name;
        this.logFile = logFile;
        process = Wait.unchecked(
                "start " + name,
                () -> new ProcessBuilder(command)
                        .redirectErrorStream(true)
                        .redirectOutput(Redirect.appendTo(logFile.toFile()))
                        .start());
        Guard guard = new Guard(process.pid(), "KILL");
        var unused = process.onExit().thenRun(guard::release);
    }

    /** Fails at once, with the end of the log, if the program exits first. */
    void awaitReady(Callable<Boolean> ready) {
        Wait.until(name + " is ready (see " + logFile + ")", () -> {
            if (!process.isAlive()) {
                throw exitFailure();
            }
            return ready.call();
        });
    }

    void awaitSuccess() {
        Wait.until(name + " has finished (see " + logFile + ")", () -> !process.isAlive());
        if (process.exitValue() != 0) {
            throw exitFailure();
        }
    }

    /** SIGTERM, then SIGKILL: a Connect worker sometimes hangs on its way out, and stays its group's leader. */
    void stop(Duration grace) {
        process.destroy();
        if (!Wait.unchecked("stop " + name, () -> process.waitFor(grace.toMillis(), TimeUnit.MILLISECONDS))) {
            kill();
        }
    }

    void kill() {
        process.destroyForcibly().onExit().join();
    }

    ProcessHandle handle() {
        return process.toHandle();
    }

    String log() {
        return Wait.unchecked("read " + logFile, () -> new String(Files.readAllBytes(logFile), UTF_8));
    }

    private ClusterException exitFailure() {
        List<String> lines = log().lines().toList();
        String tail = String.join("\n", lines.subList(Math.max(0, lines.size() - TAIL_LINES), lines.size()));
        return new ClusterException(
                name + " exited with status " + process.exitValue() + ". The end of " + logFile + ":\n" + tail);
    }
}
