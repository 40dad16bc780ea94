package io.redolent.cluster;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** A PostgreSQL server whose programs come from Maven, so that nothing has to be installed. */
public final class Postgres {
    private static final String USER = "postgres";

    private final int port = Ports.free();
    private final String password = UUID.randomUUID().toString();

    Postgres(Workspace workspace) {
        workspace.manage("PostgreSQL", () -> start(workspace));
    }

    /** The name must be a plain identifier. */
    public Database createDatabase(String name) {
        database("postgres").execute("CREATE DATABASE " + name + " TEMPLATE template0 ENCODING 'UTF8' LOCALE 'C'");
        return database(name);
    }

    private Database database(String name) {
        return new Database("jdbc:postgresql://" + Ports.HOST + ":" + port + "/" + name, USER, password);
    }

    private AutoCloseable start(Workspace workspace) throws IOException {
        Path data = workspace.directory("postgres");
        File log = workspace.logs().resolve("postgres.log").toFile();
        EmbeddedPostgres server = EmbeddedPostgres.builder()
                // The default is one directory for all users of the machine, which only the first can write.
                .setOverrideWorkingDirectory(
                        workspace.service("").resolve("postgres").toFile())
                .setDataDirectory(data)
                // The workspace has a hook too, which would remove the data while this one stops the server.
                .setRegisterShutdownHook(false)
                .setPort(port)
                .setServerConfig("listen_addresses", Ports.HOST)
                .setServerConfig("unix_socket_directories", "''")
                .setServerConfig("fsync", "off")
                .setLocaleConfig("locale", "C")
                .setPGStartupWait(Wait.PATIENCE)
                .setOutputRedirector(Redirect.appendTo(log))
                .setErrorRedirector(Redirect.appendTo(log))
                .start();
        long pid = Long.parseLong(
                Files.readAllLines(data.resolve("postmaster.pid")).get(0));
        Guard guard = new Guard(pid, "QUIT");
        requirePassword(data);
        return () -> {
            server.close();
            guard.release();
        };
    }

    /** A superuser with no password would let any user of the machine run programs as us. */
    private void requirePassword(Path data) throws IOException {
        Database admin = database("postgres");
        admin.execute("ALTER USER " + USER + " PASSWORD '" + password + "'");
        Files.writeString(data.resolve("pg_hba.conf"), "host all all " + Ports.HOST + "/32 scram-sha-256\n");
        admin.execute("SELECT pg_reload_conf()");
    }
}
