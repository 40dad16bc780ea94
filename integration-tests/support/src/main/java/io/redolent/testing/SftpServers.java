package io.redolent.testing;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.util.List;
import java.util.stream.Stream;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.config.keys.writer.openssh.OpenSSHKeyEncryptionContext;
import org.apache.sshd.common.config.keys.writer.openssh.OpenSSHKeyPairResourceWriter;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.core.CoreModuleProperties;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;
import org.jspecify.annotations.Nullable;

/** SFTP servers on loopback, and the files that their clients need. */
public final class SftpServers {
    private SftpServers() {}

    public static KeyPair newKey() throws GeneralSecurityException {
        return KeyUtils.generateKeyPair(KeyPairProvider.SSH_ED25519, 256);
    }

    /** A server that is yet to be started. */
    public static SshServer create(KeyPair userKey, KeyPair... hostKeys) {
        SshServer server = SshServer.setUpDefaultServer();
        server.setHost("127.0.0.1");
        // As OpenSSH does.
        CoreModuleProperties.TCP_NODELAY.set(server, true);
        server.setKeyPairProvider(KeyPairProvider.wrap(hostKeys));
        server.setPublickeyAuthenticator((user, key, session) -> KeyUtils.compareKeys(key, userKey.getPublic()));
        server.setSubsystemFactories(List.of(new SftpSubsystemFactory()));
        return server;
    }

    /** A running server whose root is the folder. */
    public static SshServer serve(Path root, KeyPair userKey, KeyPair hostKey) throws IOException {
        SshServer server = create(userKey, hostKey);
        server.setFileSystemFactory(new VirtualFileSystemFactory(root));
        server.start();
        return server;
    }

    public static Path writeKnownHosts(Path file, KeyPair hostKey, SshServer... servers) throws IOException {
        List<String> hosts = Stream.of(servers)
                .map(server -> "[127.0.0.1]:" + server.getPort())
                .toList();
        return Files.writeString(
                file, String.join(",", hosts) + " " + PublicKeyEntry.toString(hostKey.getPublic()) + "\n");
    }

    public static Path writePrivateKey(Path file, KeyPair key, @Nullable String passphrase)
            throws IOException, GeneralSecurityException {
        OpenSSHKeyEncryptionContext encryption = new OpenSSHKeyEncryptionContext();
        encryption.setPassword(passphrase);
        encryption.setCipherType("256");
        try (OutputStream out = Files.newOutputStream(file)) {
            OpenSSHKeyPairResourceWriter.INSTANCE.writePrivateKey(key, "", encryption, out);
        }
        return file;
    }
}
