package io.redolent.cluster;

import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;

/** The files and processes of one cluster. Closing it, or the JVM's exit, ends the processes and keeps only logs. */
final class Workspace implements AutoCloseable {
    private final Path checkout;
    private final Path data;
    private final Path logs;
    private final Deque<AutoCloseable> running = new ArrayDeque<>();
    private boolean closed;

    Workspace(Path checkout, Path directory) {
        this.checkout = checkout.toAbsolutePath();
        data = directory.toAbsolutePath().resolve("data");
        logs = directory.toAbsolutePath().resolve("logs");
        Wait.unchecked("prepare " + directory, () -> {
            FileUtils.deleteDirectory(data.toFile());
            FileUtils.deleteDirectory(logs.toFile());
            return Files.createDirectories(logs);
        });
        Runtime.getRuntime().addShutdownHook(new Thread(this::close, "cluster-shutdown"));
    }

    Path checkout() {
        return checkout;
    }

    /** A program that this module's build has fetched. */
    Path service(String name) {
        Path service = checkout.resolve("integration-tests/cluster/target/services/" + name);
        if (!Files.isDirectory(service)) {
            throw new ClusterException(service + " is missing. Build it with: mvn package");
        }
        return service;
    }

    Path directory(String name) {
        return Wait.unchecked("create " + name, () -> Files.createDirectories(data.resolve(name)));
    }

    Path logs() {
        return logs;
    }

    Path writeProperties(String name, Map<String, String> settings) {
        Path file = directory("settings").resolve(name + ".properties");
        Properties properties = new Properties();
        properties.putAll(settings);
        return Wait.unchecked("write " + file, () -> {
            try (OutputStream out = Files.newOutputStream(file)) {
                properties.store(out, null);
            }
            return file;
        });
    }

    synchronized ChildProcess start(String name, List<String> command) {
        requireOpen();
        ChildProcess child = new ChildProcess(name, command, logs.resolve(name + ".log"));
        running.push(child::kill);
        return child;
    }

    ChildProcess startJava(String name, List<String> jvmOptions, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("-Djava.io.tmpdir=" + directory(name + "-tmp"));
        command.add("-Dorg.slf4j.simpleLogger.showDateTime=true");
        command.add("-Dorg.slf4j.simpleLogger.dateTimeFormat=HH:mm:ss.SSS");
        command.addAll(jvmOptions);
        command.addAll(List.of(arguments));
        return start(name, command);
    }

    /** Runs a main class of Kafka's. */
    ChildProcess startKafka(String name, List<String> jvmOptions, String... arguments) {
        List<String> options = new ArrayList<>(jvmOptions);
        options.addAll(List.of("-cp", service("kafka") + "/*"));
        return startJava(name, options, arguments);
    }

    /** Starts a server in a way of its own; an exit meanwhile waits for it, so that it is not left behind. */
    synchronized <T extends AutoCloseable> T manage(String name, Callable<T> start) {
        requireOpen();
        T server = Wait.unchecked("start " + name, start);
        running.push(server);
        return server;
    }

    private void requireOpen() {
        if (closed) {
            throw new ClusterException("The cluster has been stopped");
        }
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        while (!running.isEmpty()) {
            try {
                running.pop().close();
            } catch (Exception e) {
                System.err.println("Could not stop a service, see " + logs + ": " + e);
            }
        }
        FileUtils.deleteQuietly(data.toFile());
    }
}
