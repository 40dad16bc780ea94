package io.redolent.converters.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.net.HttpURLConnection;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/** Confluent's REST API, which Apicurio, Karapace and Redpanda also serve. */
public final class RestSchemaRegistry implements SchemaRegistry {
    private final RegistryServers servers;
    private final String normalize;

    /** Takes settings whose definition includes {@link RegistrySettings#define}. */
    public RestSchemaRegistry(AbstractConfig config) {
        servers = new RegistryServers(config);
        normalize = "?normalize=" + config.getBoolean(RegistrySettings.NORMALIZE);
    }

    @Override
    public int register(String subject, String schema) {
        return member(servers.call(path(subject) + "/versions" + normalize, body(schema)), "id")
                .asInt();
    }

    @Override
    public Optional<Version> find(String subject, String schema) {
        return ifFound(path(subject) + normalize, body(schema)).map(RestSchemaRegistry::version);
    }

    @Override
    public Optional<Version> latest(String subject) {
        return ifFound(path(subject) + "/versions/latest", null).map(RestSchemaRegistry::version);
    }

    @Override
    public String schema(int id) {
        JsonNode answer = servers.call("/schemas/ids/" + id, null);
        String type = answer.path("schemaType").asText("AVRO");
        if (!type.equals("AVRO")) {
            throw new DataException("Schema " + id + " is " + type + ", not Avro");
        }
        if (!answer.path("references").isEmpty()) {
            throw new DataException("Schema " + id + " refers to other subjects, which this converter cannot follow");
        }
        if (!answer.path("ruleSet").isEmpty()) {
            throw new DataException("Schema " + id + " has data rules, which this converter cannot run");
        }
        return member(answer, "schema").asText();
    }

    @Override
    public List<String> associatedSubjects(String cluster, String topic, String part) {
        String path = "/associations/resources/" + encode(cluster) + "/" + encode(topic)
                + "?resourceType=topic&associationType=" + part;
        return ifFound(path, null).map(all -> all.findValuesAsText("subject")).orElse(List.of());
    }

    private Optional<JsonNode> ifFound(String path, @Nullable String body) {
        try {
            return Optional.of(servers.call(path, body));
        } catch (RegistryException e) {
            if (e.status() == HttpURLConnection.HTTP_NOT_FOUND) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private static Version version(JsonNode answer) {
        return new Version(
                member(answer, "id").asInt(), member(answer, "version").asInt());
    }

    private static JsonNode member(JsonNode answer, String name) {
        if (!answer.hasNonNull(name)) {
            throw new DataException("The schema registry's answer lacks \"" + name + "\". Check schema.registry.url.");
        }
        return answer.get(name);
    }

    private static String body(String schema) {
        return JsonNodeFactory.instance.objectNode().put("schema", schema).toString();
    }

    private static String path(String subject) {
        return "/subjects/" + encode(subject);
    }

    private static String encode(String segment) {
        return URLEncoder.encode(segment, UTF_8).replace("+", "%20");
    }
}
