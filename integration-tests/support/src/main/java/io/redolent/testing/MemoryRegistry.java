package io.redolent.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The schema registry's REST API on loopback. It keeps each schema's text as it was sent, and can be told to misbehave. */
public final class MemoryRegistry implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Answer NOT_FOUND = new Answer(404, Map.of("error_code", 40401, "message", "Not found"));

    static {
        // Otherwise each answer waits 40 ms for an acknowledgement.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    private final HttpServer server;
    private final List<String> schemas = new ArrayList<>();
    private final Map<String, List<String>> subjects = new HashMap<>();
    private volatile Function<HttpExchange, @Nullable Answer> interceptor = exchange -> null;

    /** The body is sent as JSON. */
    public record Answer(int status, Object body) {}

    private MemoryRegistry(HttpServer server) throws IOException {
        this.server = server;
        server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::serve);
        server.start();
    }

    public static MemoryRegistry start() throws IOException {
        return new MemoryRegistry(HttpServer.create());
    }

    public static MemoryRegistry start(HttpsConfigurator tls) throws IOException {
        HttpsServer server = HttpsServer.create();
        server.setHttpsConfigurator(tls);
        return new MemoryRegistry(server);
    }

    public String url() {
        return (server instanceof HttpsServer ? "https" : "http") + "://127.0.0.1:"
                + server.getAddress().getPort();
    }

    /** The function sees each request first, and gives null to let it through. */
    public void intercept(Function<HttpExchange, @Nullable Answer> function) {
        interceptor = function;
    }

    public synchronized Set<String> subjects() {
        return Set.copyOf(subjects.keySet());
    }

    public synchronized String schema(int id) {
        return schemas.get(id - 1);
    }

    public synchronized int register(String subject, String schema) {
        if (!schemas.contains(schema)) {
            schemas.add(schema);
        }
        List<String> versions = subjects.computeIfAbsent(subject, name -> new ArrayList<>());
        if (!versions.contains(schema)) {
            versions.add(schema);
        }
        return schemas.indexOf(schema) + 1;
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            Answer answer = interceptor.apply(exchange);
            if (answer == null) {
                String schema = JSON.readTree(exchange.getRequestBody().readAllBytes())
                        .path("schema")
                        .asText();
                answer = answer(List.of(exchange.getRequestURI().getPath().split("/", -1)), schema);
            }
            byte[] body = JSON.writeValueAsString(answer.body()).getBytes(UTF_8);
            exchange.sendResponseHeaders(answer.status(), body.length);
            exchange.getResponseBody().write(body);
        }
    }

    private synchronized Answer answer(List<String> path, String schema) {
        if (path.get(1).equals("schemas")) {
            int id = Integer.parseInt(path.get(3));
            return id < 1 || id > schemas.size() ? NOT_FOUND : new Answer(200, Map.of("schema", schema(id)));
        }
        if (!path.get(1).equals("subjects")) {
            return NOT_FOUND;
        }
        String subject = path.get(2);
        List<String> versions = subjects.getOrDefault(subject, List.of());
        return switch (path.get(path.size() - 1)) {
            case "versions" -> new Answer(200, Map.of("id", register(subject, schema)));
            case "latest" -> version(subject, versions, versions.size() - 1);
            default -> version(subject, versions, versions.indexOf(schema));
        };
    }

    private Answer version(String subject, List<String> versions, int index) {
        if (index < 0) {
            return NOT_FOUND;
        }
        String schema = versions.get(index);
        return new Answer(
                200,
                Map.of("subject", subject, "version", index + 1, "id", schemas.indexOf(schema) + 1, "schema", schema));
    }
}
