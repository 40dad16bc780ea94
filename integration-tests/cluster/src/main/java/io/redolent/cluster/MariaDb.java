package io.redolent.cluster;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A server from the machine's own MariaDB programs. */
public final class MariaDb {
    private static final String SERVER = "mariadbd";
    private static final String USER = "redolent";
    private static final String PASSWORD = "redolent";

    private final int port = Ports.free();

    MariaDb(Workspace workspace) {
        Path data = workspace.directory("mariadb-data");
        workspace
                .start("mariadb-install", command("mariadb-install-db", data, "--skip-test-db"))
                .awaitSuccess();
        Path users = data.resolve("users.sql");
        Wait.unchecked(
                "write " + users,
                () -> Files.writeString(
                        users,
                        "GRANT ALL ON *.* TO " + USER + "@'" + Ports.HOST + "' IDENTIFIED BY '" + PASSWORD + "';\n"));
        ChildProcess server = workspace.start(
                "mariadb",
                command(
                        SERVER,
                        data,
                        "--bind-address=" + Ports.HOST,
                        "--port=" + port,
                        // Relative, since the path of a socket may have only about 100 characters.
                        "--socket=mariadb.sock",
                        "--skip-name-resolve",
                        "--init-file=" + users,
                        "--character-set-server=utf8mb4",
                        "--innodb-flush-log-at-trx-commit=0"));
        server.awaitReady(() -> server.log().contains("ready for connections"));
    }

    public static boolean isInstalled() {
        return find(SERVER).isPresent();
    }

    /** The name must be a plain identifier. */
    public Database createDatabase(String name) {
        database("").execute("CREATE DATABASE " + name);
        return database(name);
    }

    private Database database(String name) {
        return new Database("jdbc:mariadb://" + Ports.HOST + ":" + port + "/" + name, USER, PASSWORD);
    }

    private static List<String> command(String program, Path data, String... options) {
        Path path = find(program).orElseThrow(() -> new ClusterException(program + " is missing: install MariaDB"));
        List<String> command = new ArrayList<>(
                List.of(path.toString(), "--no-defaults", "--datadir=" + data, "--innodb-log-file-size=8M"));
        if ("root".equals(System.getProperty("user.name"))) {
            command.add("--user=root");
        }
        command.addAll(List.of(options));
        return command;
    }

    /** Debian keeps the server in a directory that is not on an ordinary user's path. */
    private static Optional<Path> find(String program) {
        return Stream.of((System.getenv("PATH") + ":/usr/sbin").split(":"))
                .map(directory -> Path.of(directory, program))
                .filter(Files::isExecutable)
                .findFirst();
    }
}
