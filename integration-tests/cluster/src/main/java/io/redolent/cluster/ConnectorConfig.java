package io.redolent.cluster;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** What is posted to Connect to create a connector. Each change gives a copy. */
public record ConnectorConfig(String name, Map<String, String> config) {
    public static ConnectorConfig of(String name, String connectorClass) {
        return new ConnectorConfig(name, Map.of("connector.class", connectorClass));
    }

    /** Reads either form that Connect takes: a name with a {@code config} object, or the settings alone. */
    public static ConnectorConfig read(Path file) {
        JsonNode root = parse(file);
        JsonNode settings = root.has("config") ? root.get("config") : root;
        if (!settings.isObject()) {
            throw new ClusterException(file + " must hold a JSON object of connector settings");
        }
        Map<String, String> config = new LinkedHashMap<>();
        for (Map.Entry<String, JsonNode> setting : settings.properties()) {
            if (setting.getValue().isContainerNode()) {
                throw new ClusterException(
                        file + ": " + setting.getKey() + " must be a string; write a list as \"first,second\"");
            }
            if (!setting.getValue().isNull()) {
                config.put(setting.getKey(), setting.getValue().asText());
            }
        }
        config.remove("name");
        return new ConnectorConfig(root.path("name").asText("redolent"), config);
    }

    public ConnectorConfig named(String newName) {
        return new ConnectorConfig(newName, config);
    }

    public ConnectorConfig with(String key, Object value) {
        Map<String, String> changed = new LinkedHashMap<>(config);
        changed.put(key, value.toString());
        return new ConnectorConfig(name, changed);
    }

    public ConnectorConfig withDefault(String key, Object value) {
        return config.containsKey(key) ? this : with(key, value);
    }

    public ConnectorConfig without(String... keys) {
        return without(List.of(keys)::contains);
    }

    public ConnectorConfig without(Predicate<String> keys) {
        Map<String, String> changed = new LinkedHashMap<>(config);
        changed.keySet().removeIf(keys);
        return new ConnectorConfig(name, changed);
    }

    private static JsonNode parse(Path file) {
        try {
            return JsonHttp.JSON.readTree(file.toFile());
        } catch (JsonProcessingException e) {
            throw new ClusterException(
                    file + " is not JSON at line " + e.getLocation().getLineNr() + ": " + e.getOriginalMessage(), e);
        } catch (IOException e) {
            throw new ClusterException("Cannot read " + e.getMessage(), e);
        }
    }
}
