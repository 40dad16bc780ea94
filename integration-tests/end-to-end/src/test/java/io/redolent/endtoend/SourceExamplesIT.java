package io.redolent.endtoend;

import static io.redolent.endtoend.Items.ids;
import static org.assertj.core.api.Assertions.assertThat;

import io.redolent.cluster.ConnectorConfig;
import io.redolent.simulator.Database;
import io.redolent.simulator.Transaction;
import io.redolent.simulator.log.ArchiveFiles;
import io.redolent.testing.SftpServers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.sshd.server.SshServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Posts the example configs for a hand-over and for RAC, with only their addresses and SCNs changed. */
class SourceExamplesIT {
    private static final String PASSPHRASE = "open sesame 4711";

    @TempDir
    Path directory;

    @Test
    void aCommitAtTheScnOfTheCopyIsSentAfterRmanButNotAfterDataPump() {
        Items items = new Items(directory);
        items.insert(1);
        Transaction openAtTheCopy = items.database.begin();
        openAtTheCopy.insert(items.table, 3, "begun before");
        items.database.switchLog();
        long scn = items.insert(2);
        openAtTheCopy.commit();
        items.insert(4);

        try (Source rman = Source.post(handOver("rman", items, scn));
                Source dataPump = Source.post(handOver("data-pump", items, scn))) {
            assertThat(ids(rman.take(3))).containsExactly(2, 3, 4);
            assertThat(ids(dataPump.take(2))).containsExactly(3, 4);
        }
    }

    private static ConnectorConfig handOver(String tool, Items items, long scn) {
        ConnectorConfig config = Source.example("source-after-" + tool + ".json", tool, items.archive());
        String setting = config.config().keySet().stream()
                .filter(key -> key.startsWith("start."))
                .findFirst()
                .orElseThrow();
        return config.with(setting, scn);
    }

    @Test
    void twoInstancesAreReadOverSftpInCommitOrder() throws Exception {
        Items items = new Items(Database.builder(directory)
                .threads(2)
                .files(thread -> new ArchiveFiles(directory.resolve("rac" + thread + "/u01/archive"))));
        IntStream.rangeClosed(1, 6).forEach(items::insert);
        KeyPair hostKey = SftpServers.newKey();
        KeyPair userKey = SftpServers.newKey();
        try (SshServer first = SftpServers.serve(directory.resolve("rac1"), userKey, hostKey);
                SshServer second = SftpServers.serve(directory.resolve("rac2"), userKey, hostKey)) {
            Path knownHosts = SftpServers.writeKnownHosts(directory.resolve("known_hosts"), hostKey, first, second);
            Path secrets = Files.writeString(directory.resolve("redolent.properties"), "sftp.passphrase=" + PASSPHRASE);
            String paths = SharedCluster.example("source-rac-sftp.json")
                    .config()
                    .get("redo.archive.paths")
                    .replace("@rac1", "@127.0.0.1:" + first.getPort())
                    .replace("@rac2", "@127.0.0.1:" + second.getPort());
            ConnectorConfig config = Source.example("source-rac-sftp.json", "rac", directory)
                    .with("redo.archive.paths", paths)
                    .with("redo.sftp.known.hosts", knownHosts)
                    .with(
                            "redo.sftp.private.key",
                            SftpServers.writePrivateKey(directory.resolve("id_ed25519"), userKey, PASSPHRASE))
                    .with("redo.sftp.private.key.passphrase", "${file:" + secrets + ":sftp.passphrase}");

            try (Source source = Source.post(config)) {
                List<Source.Event> events = source.take(6);
                items.insert(7);

                assertThat(ids(events)).containsExactly(1, 2, 3, 4, 5, 6);
                assertThat(events)
                        .map(event -> event.value().at("/source/redo_thread").asInt())
                        .contains(1, 2);
                assertThat(ids(source.take(1))).containsExactly(7);
            }
        }
        assertThat(SharedCluster.worker().log().contains(PASSPHRASE))
                .as("the passphrase is logged")
                .isFalse();
    }
}
