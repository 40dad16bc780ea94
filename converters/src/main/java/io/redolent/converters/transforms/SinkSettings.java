package io.redolent.converters.transforms;

import static org.apache.kafka.common.config.ConfigDef.Importance.HIGH;
import static org.apache.kafka.common.config.ConfigDef.Importance.LOW;
import static org.apache.kafka.common.config.ConfigDef.Type.PASSWORD;
import static org.apache.kafka.common.config.ConfigDef.Type.STRING;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.types.Password;

/** The transform's settings. It cannot see the sink's, so it has a connection of its own. */
final class SinkSettings extends AbstractConfig {
    static final String URL = "connection.url";
    static final String NUL_REPLACEMENT = "nul.replacement";

    private static final String USER = "connection.username";
    private static final String SECRET = "connection.password";
    private static final String KEYLESS = "keyless.tables";

    private final String url;
    private final String nulReplacement;

    SinkSettings(Map<String, ?> settings) {
        super(define(), settings, false);
        url = getString(URL).replaceFirst("^jdbc:mysql:", "jdbc:mariadb:");
        nulReplacement = getString(NUL_REPLACEMENT);
        if (nulReplacement.codePointCount(0, nulReplacement.length()) > 1) {
            throw new ConfigException(NUL_REPLACEMENT, nulReplacement, "must be one character");
        }
        if (!url.matches("jdbc:(postgresql|mariadb):.*")) {
            throw new ConfigException(URL + " must start with jdbc:postgresql:, jdbc:mariadb: or jdbc:mysql:");
        }
        try {
            // DriverManager does not look for drivers in a plugin's class loader.
            Class.forName(url.startsWith("jdbc:postgresql:") ? "org.postgresql.Driver" : "org.mariadb.jdbc.Driver");
            // Connecting would put a malformed address, with any password in it, into the message.
            DriverManager.getDriver(url);
        } catch (ClassNotFoundException e) {
            throw new ConfigException("The plugin's folder lacks the JDBC driver " + e.getMessage());
        } catch (SQLException e) {
            throw new ConfigException(URL + " is not of the form jdbc:postgresql://host:port/database");
        }
    }

    static ConfigDef define() {
        return new ConfigDef()
                .define(URL, STRING, HIGH, "The sink's connection.url.")
                .define(USER, STRING, null, HIGH, "The sink's user, who must be able to create and alter tables.")
                .define(SECRET, PASSWORD, null, HIGH, "That user's password.")
                .define(
                        KEYLESS,
                        STRING,
                        "log",
                        ConfigDef.CaseInsensitiveValidString.in("log", "upsert"),
                        LOW,
                        "For a table with no key: log keeps each change; upsert keeps rows, but identical ones only once.")
                .define(
                        NUL_REPLACEMENT,
                        STRING,
                        "",
                        LOW,
                        "A character to store for CHR(0), which PostgreSQL cannot hold.");
    }

    Connection connect() throws SQLException {
        Password password = getPassword(SECRET);
        return DriverManager.getConnection(url, getString(USER), password == null ? null : password.value());
    }

    boolean logsKeylessTables() {
        return getString(KEYLESS).equalsIgnoreCase("log");
    }

    /** Empty if there is none. */
    String nulReplacement() {
        return nulReplacement;
    }
}
