package io.redolent.cli.input;

import io.redolent.decoder.log.SftpSettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Where the logs are. */
public final class LogOptions {
    @Parameters(
            paramLabel = "PATH",
            description = "Redo logs, or directories that hold them; also sftp://user@host/path.")
    List<String> paths = new ArrayList<>();

    @Option(names = "--online", paramLabel = "PATH", description = "An online log, or a directory of them.")
    List<String> onlinePaths = new ArrayList<>();

    @Option(
            names = "--sftp-key",
            paramLabel = "FILE",
            description = "The private key for SFTP. A password or passphrase is read from REDOLENT_SFTP_PASSWORD.")
    @Nullable
    Path sftpKey;

    @Option(
            names = "--sftp-known-hosts",
            paramLabel = "FILE",
            description = "Lists the SFTP server's key. Default: ~/.ssh/known_hosts.")
    @Nullable
    Path knownHosts;

    public boolean namesLogs() {
        return !paths.isEmpty() || !onlinePaths.isEmpty();
    }

    SftpSettings sftp() {
        String secret = System.getenv("REDOLENT_SFTP_PASSWORD");
        return sftpKey == null
                ? new SftpSettings(secret, null, null, knownHosts)
                : new SftpSettings(null, sftpKey, secret, knownHosts);
    }
}
