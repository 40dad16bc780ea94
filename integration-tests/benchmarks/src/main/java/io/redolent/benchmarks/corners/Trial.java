package io.redolent.benchmarks.corners;

import io.redolent.benchmarks.decode.Folders;
import io.redolent.benchmarks.decode.Run;
import io.redolent.testing.MemoryRegistry;
import io.redolent.testing.SftpServers;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.sshd.server.SshServer;

/** One reader on one set of logs, as a whole process that must give the expected number of rows. */
final class Trial {
    private static final Duration LIMIT = Duration.ofMinutes(10);

    private final Reader reader;
    private final Logs logs;
    private final Path work;
    private final List<String> options = new ArrayList<>();
    private final Map<String, String> settings = new HashMap<>();

    Trial(Reader reader, Logs logs, Path work) throws IOException {
        this.reader = reader;
        this.logs = logs;
        this.work = Folders.emptied(work);
        settings.put("partial.rows", "mark");
        settings.put(
                "schema.history.internal.file.filename",
                work.resolve("history.jsonl").toString());
    }

    Run run(Corner corner) throws IOException, InterruptedException, GeneralSecurityException {
        return switch (corner) {
            case SFTP -> overSftp();
            case RESTART -> restarted();
            default -> read(logs.redo().toString(), logs.rows());
        };
    }

    private Run overSftp() throws IOException, InterruptedException, GeneralSecurityException {
        KeyPair userKey = SftpServers.newKey();
        KeyPair hostKey = SftpServers.newKey();
        try (SshServer server = SftpServers.serve(logs.redo(), userKey, hostKey)) {
            Path key = SftpServers.writePrivateKey(work.resolve("id_ed25519"), userKey, null);
            Path knownHosts = SftpServers.writeKnownHosts(work.resolve("known_hosts"), hostKey, server);
            options.addAll(List.of("--sftp-key=" + key, "--sftp-known-hosts=" + knownHosts));
            settings.put("redo.sftp.private.key", key.toString());
            settings.put("redo.sftp.known.hosts", knownHosts.toString());
            return read("sftp://oracle@127.0.0.1:" + server.getPort() + "/", logs.rows());
        }
    }

    private Run restarted() throws IOException, InterruptedException {
        if (reader == Reader.TASK) {
            read(logs.redo().toString(), logs.rows());
            return read(logs.redo().toString(), TaskProcess.ROWS_AFTER_OFFSET);
        }
        options.add("--at-scn=" + logs.lastScn());
        return read(logs.redo().toString(), 1);
    }

    private Run read(String path, long expectedRows) throws IOException, InterruptedException {
        Path output = work.resolve("output.txt");
        Run run = reader == Reader.TASK ? task(path, output) : command(path, output);
        long rows = reader.rowsIn(output);
        if (rows != expectedRows) {
            throw new IllegalStateException(output + " has " + rows + " rows, not " + expectedRows);
        }
        return run;
    }

    private Run task(String path, Path output) throws IOException, InterruptedException {
        settings.put("redo.archive.paths", path);
        try (MemoryRegistry registry = MemoryRegistry.start()) {
            return Run.of(TaskProcess.command(logs, registry.url(), settings, work), work, output, LIMIT);
        }
    }

    private Run command(String path, Path output) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(Run.redolent()));
        command.addAll(reader.arguments(logs.folder().resolve("dictionary.json")));
        command.addAll(options);
        command.add(path);
        return Run.of(command, work, output, LIMIT);
    }
}
