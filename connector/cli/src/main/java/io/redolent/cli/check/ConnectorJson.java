package io.redolent.cli.check;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.redolent.cli.terminal.CommandException;
import io.redolent.connector.OracleRedoConnector;
import io.redolent.connector.config.ForeignSettings;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** A connector's settings as Connect's REST API takes them: bare, or under {@code config}. */
public final class ConnectorJson {
    private static final String CLASS_SETTING = "connector.class";

    private ConnectorJson() {}

    /** Stands in where the user gives logs alone. */
    public static Map<String, String> defaults() {
        return new HashMap<>(Map.of("topic.prefix", "oracle"));
    }

    public static Map<String, String> read(Path file) {
        JsonNode root = parse(file);
        Map<String, String> settings = new HashMap<>();
        for (Map.Entry<String, JsonNode> setting : (root.has("config") ? root.get("config") : root).properties()) {
            if (setting.getValue().isContainerNode()) {
                throw new CommandException("In " + file + ", " + ForeignSettings.withoutSalt(setting.getKey())
                        + " must be one value. Write a list as one string, with commas");
            }
            if (!setting.getValue().isNull()) {
                settings.put(setting.getKey(), setting.getValue().asText());
            }
        }
        // Connect also knows a connector by its simple name, with or without the last word.
        if (!settings.getOrDefault(CLASS_SETTING, "")
                .strip()
                .matches("(io\\.redolent\\.connector\\.)?OracleRedoConnector|OracleRedo")) {
            throw new CommandException(file + " is not a config of this connector: its " + CLASS_SETTING + " must be "
                    + OracleRedoConnector.class.getName());
        }
        return settings;
    }

    private static JsonNode parse(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return new ObjectMapper()
                    .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(in);
        } catch (JsonProcessingException e) {
            // The parser's own message quotes the text, which may be a password.
            JsonLocation place = Objects.requireNonNullElse(e.getLocation(), JsonLocation.NA);
            throw new CommandException(
                    file + " is not valid JSON at line " + place.getLineNr() + ", column " + place.getColumnNr(), e);
        } catch (NoSuchFileException e) {
            throw new CommandException(file + " does not exist", e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
