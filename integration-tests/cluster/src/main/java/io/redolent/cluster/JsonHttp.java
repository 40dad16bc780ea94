package io.redolent.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import org.jspecify.annotations.Nullable;

/** JSON requests to one server. */
final class JsonHttp {
    static final ObjectMapper JSON = new ObjectMapper();

    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final String baseUrl;

    JsonHttp(String baseUrl) {
        this.baseUrl = baseUrl;
    }

    record Answer(int status, String text) {
        boolean isSuccess() {
            return status / 100 == 2;
        }

        /** The body of a success. Anything else is thrown, with the server's message. */
        JsonNode body() {
            JsonNode body = Wait.unchecked("read the answer " + text, () -> JSON.readTree(text));
            if (!isSuccess()) {
                throw new ClusterException(body.path("message").asText(text) + " (HTTP " + status + ")");
            }
            return body;
        }
    }

    Answer send(String method, String path, @Nullable Object body) {
        return Wait.unchecked(method + " " + baseUrl + path, () -> exchange(method, path, body));
    }

    /** Whether the server is up and content. */
    boolean answers(String path) throws InterruptedException {
        try {
            return exchange("GET", path, null).isSuccess();
        } catch (IOException notListeningYet) {
            return false;
        }
    }

    private Answer exchange(String method, String path, @Nullable Object body)
            throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(baseUrl + path))
                .timeout(Wait.PATIENCE)
                .header("Content-Type", "application/json")
                .method(
                        method,
                        body == null
                                ? BodyPublishers.noBody()
                                : BodyPublishers.ofByteArray(JSON.writeValueAsBytes(body)))
                .build();
        HttpResponse<String> response = CLIENT.send(request, BodyHandlers.ofString());
        return new Answer(response.statusCode(), response.body());
    }
}
