package io.redolent.decoder.log;

import io.redolent.decoder.RedoException;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PublicKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.client.config.hosts.KnownHostEntry;
import org.apache.sshd.client.keyverifier.KnownHostsServerKeyVerifier;
import org.apache.sshd.client.keyverifier.RejectAllServerKeyVerifier;
import org.apache.sshd.client.keyverifier.ServerKeyVerifier;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.NamedFactory;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.SshException;
import org.apache.sshd.common.cipher.Cipher;
import org.apache.sshd.common.config.keys.FilePasswordProvider;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.common.signature.Signature;
import org.apache.sshd.common.util.security.SecurityUtils;
import org.apache.sshd.core.CoreModuleProperties;
import org.jspecify.annotations.Nullable;

/** Opens sessions to one server with the configured key or password alone, and only if its host key is known. */
final class SftpLogin {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final Duration HEARTBEAT = Duration.ofSeconds(10);
    private static final int MISSED_HEARTBEATS = 3;

    private final SftpAddress address;
    private final Path knownHosts;
    private final ServerKeyVerifier verifier;
    private final SshClient client = SshClient.setUpDefaultClient();
    private volatile @Nullable String rejectedKey;

    SftpLogin(SftpAddress address, SftpSettings settings) {
        this.address = address;
        if (settings.password() == null && settings.privateKey() == null) {
            throw new RedoException(address.server() + " needs redo.sftp.private.key or redo.sftp.password.");
        }
        Path configured = settings.knownHosts();
        knownHosts = configured != null ? configured : KnownHostEntry.getDefaultKnownHostsFile();
        verifier = new KnownHostsServerKeyVerifier(RejectAllServerKeyVerifier.INSTANCE, knownHosts);
        client.setServerKeyVerifier(this::isKnown);
        client.setHostConfigEntryResolver(HostConfigEntryResolver.EMPTY);
        client.setKeyIdentityProvider(KeyIdentityProvider.wrapKeyPairs(readKeys(settings)));
        if (settings.password() != null) {
            client.addPasswordIdentity(settings.password());
        }
        preferKnownKeyTypes();
        preferAes();
        // Otherwise small requests wait 40 ms for an acknowledgement.
        CoreModuleProperties.TCP_NODELAY.set(client, true);
        CoreModuleProperties.HEARTBEAT_INTERVAL.set(client, HEARTBEAT);
        CoreModuleProperties.HEARTBEAT_NO_REPLY_MAX.set(client, MISSED_HEARTBEATS);
        client.start();
    }

    SshClient client() {
        return client;
    }

    /** A refusal is a {@link RedoException}, since trying again would not help. */
    ClientSession open() throws IOException {
        rejectedKey = null;
        ClientSession session = client.connect(address.user(), address.host(), address.port())
                .verify(TIMEOUT)
                .getSession();
        try {
            session.auth().verify(TIMEOUT);
            return session;
        } catch (IOException e) {
            session.close(true);
            if (rejectedKey != null) {
                throw new RedoException("The host key of " + address.server() + " (" + rejectedKey + ") is not in "
                        + knownHosts + ". If that is the server's own fingerprint, add the key with ssh-keyscan.");
            }
            if (e instanceof SshException refusal
                    && refusal.getDisconnectCode() == SshConstants.SSH2_DISCONNECT_NO_MORE_AUTH_METHODS_AVAILABLE) {
                throw new RedoException(address.server() + " refused the login. Check the user name, and"
                        + " redo.sftp.private.key or redo.sftp.password.");
            }
            throw e;
        }
    }

    private boolean isKnown(ClientSession session, SocketAddress server, PublicKey key) {
        boolean known = verifier.verifyServerKey(session, server, key);
        rejectedKey = known ? null : KeyUtils.getKeyType(key) + " " + KeyUtils.getFingerPrint(key);
        return known;
    }

    /** The processor does AES, while the library's first choice, ChaCha20, is plain Java. */
    private void preferAes() {
        List<NamedFactory<Cipher>> ciphers = new ArrayList<>(client.getCipherFactories());
        ciphers.sort(Comparator.comparing(factory -> !factory.getName().matches("aes\\d+-(gcm.*|ctr)")));
        client.setCipherFactories(ciphers);
    }

    /** A server has several host keys and the file often lists one, so ask for that one, as OpenSSH does. */
    private void preferKnownKeyTypes() {
        Set<String> types = new HashSet<>();
        try {
            for (KnownHostEntry entry : KnownHostEntry.readKnownHostEntries(knownHosts)) {
                if (entry.isHostMatch(address.host(), address.port())) {
                    types.add(entry.getKeyEntry().getKeyType());
                }
            }
        } catch (IOException | IllegalArgumentException e) {
            throw new RedoException("Cannot read the known hosts file " + knownHosts + " ("
                    + e.getClass().getSimpleName() + "). Set redo.sftp.known.hosts to a file that lists the key of "
                    + address.server() + ".");
        }
        List<NamedFactory<Signature>> signatures = new ArrayList<>(client.getSignatureFactories());
        signatures.sort(
                Comparator.comparing(factory -> !types.contains(KeyUtils.getCanonicalKeyType(factory.getName()))));
        client.setSignatureFactories(signatures);
    }

    /** The parser's own message may quote the file, so it is left out. */
    private static Iterable<KeyPair> readKeys(SftpSettings settings) {
        Path file = settings.privateKey();
        if (file == null) {
            return List.of();
        }
        String problem = "it holds no private key";
        try (InputStream in = Files.newInputStream(file)) {
            FilePasswordProvider passphrase = FilePasswordProvider.of(settings.privateKeyPassphrase());
            Iterable<KeyPair> keys = SecurityUtils.loadKeyPairIdentities(null, file::toString, in, passphrase);
            if (keys != null) {
                return keys;
            }
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            problem = e.getClass().getSimpleName();
        }
        throw new RedoException("Cannot read the private key " + file + " (" + problem
                + "). Check redo.sftp.private.key and redo.sftp.private.key.passphrase.");
    }
}
