package io.redolent.decoder.log;

import io.redolent.decoder.RedoException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code sftp://user@host[:port]/path}. The path is taken as typed, spaces and percent signs included. */
record SftpAddress(String user, String host, int port, String path) {
    static final String SCHEME = "sftp://";

    private static final int DEFAULT_PORT = 22;
    private static final int HIGHEST_PORT = 65_535;
    private static final Pattern FORM = Pattern.compile(
            "(?<user>[^:/]+)@(?:\\[(?<ipv6>[0-9a-fA-F:.]+)]|(?<host>[^:/@\\[\\s]+))(?::(?<port>\\d{1,5}))?(?<path>/.*)");

    /** A text that does not fit may hold a password, so no message repeats it. */
    static SftpAddress parse(String text) {
        Matcher match = FORM.matcher(text.substring(SCHEME.length()));
        int port = !match.matches()
                ? 0
                : match.group("port") == null ? DEFAULT_PORT : Integer.parseInt(match.group("port"));
        if (port < 1 || port > HIGHEST_PORT) {
            throw new RedoException("An SFTP path has the form sftp://user@host[:port]/directory. A password belongs"
                    + " in redo.sftp.password, not in the path.");
        }
        String path = match.group("path");
        if (path.startsWith("/+")) {
            LogPaths.local(path.substring(1));
        }
        return new SftpAddress(
                match.group("user"), match.group(match.group("host") != null ? "host" : "ipv6"), port, path);
    }

    String server() {
        return SCHEME + user + "@" + host + ":" + port;
    }
}
