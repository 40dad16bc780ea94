package io.redolent.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.redolent.cluster.JsonHttp.Answer;
import java.net.URLEncoder;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Kafka Connect's REST API, for connectors with one task. A refusal is thrown with Connect's message. */
public final class ConnectClient {
    private static final int NOT_FOUND = 404;
    private static final int CONFLICT = 409;

    private final JsonHttp http;

    ConnectClient(String url) {
        http = new JsonHttp(url);
    }

    public void create(ConnectorConfig connector) {
        call("POST", "/connectors", connector).body();
    }

    public void update(ConnectorConfig connector) {
        call("PUT", path(connector.name(), "/config"), connector.config()).body();
    }

    public void delete(String name) {
        call("DELETE", path(name, ""), null).body();
    }

    /** The errors that validation finds, by setting. */
    public Map<String, String> validate(ConnectorConfig connector) {
        Map<String, String> config = connector.with("name", connector.name()).config();
        String path = "/connector-plugins/" + config.get("connector.class") + "/config/validate";
        Map<String, String> errors = new TreeMap<>();
        for (JsonNode setting : call("PUT", path, config).body().path("configs")) {
            JsonNode value = setting.path("value");
            for (JsonNode error : value.path("errors")) {
                errors.merge(value.path("name").asText(), error.asText(), (first, next) -> first + "; " + next);
            }
        }
        return errors;
    }

    /** Returns once the task is gone, which is when offsets may be changed. */
    public void stop(String name) {
        call("PUT", path(name, "/stop"), null).body();
        Wait.until(name + " has stopped", () -> {
            JsonNode status = status(name);
            return status.at("/connector/state").asText().equals("STOPPED")
                    && status.path("tasks").isEmpty();
        });
    }

    public void resume(String name) {
        call("PUT", path(name, "/resume"), null).body();
    }

    /** By way of a stop, so that no failure of the old task is reported afterwards. */
    public void restart(String name) {
        stop(name);
        resume(name);
    }

    /** Restarts a task that has failed, and returns once that failure is no longer reported. */
    public void restartFailed(String name) {
        Optional<String> old = failure(name);
        call("POST", path(name, "/restart?includeTasks=true"), null).body();
        Wait.until(name + " has restarted", () -> !failure(name).equals(old));
    }

    /** In the form that {@link #alterOffsets} takes. */
    public JsonNode offsets(String name) {
        return call("GET", path(name, "/offsets"), null).body();
    }

    public void alterOffsets(String name, JsonNode offsets) {
        call("PATCH", path(name, "/offsets"), offsets).body();
    }

    public void resetOffsets(String name) {
        call("DELETE", path(name, "/offsets"), null).body();
    }

    /** Empty while Connect has no status for the connector. */
    public JsonNode status(String name) {
        Answer answer = call("GET", path(name, "/status"), null);
        return answer.status() == NOT_FOUND ? JsonHttp.JSON.createObjectNode() : answer.body();
    }

    /** The id of the worker on which the task runs, if it does. */
    public Optional<String> taskWorker(String name) {
        JsonNode task = status(name).at("/tasks/0");
        return task.path("state").asText().equals("RUNNING")
                ? Optional.of(task.path("worker_id").asText())
                : Optional.empty();
    }

    /** The stack trace of the connector or its task, if one has failed. */
    public Optional<String> failure(String name) {
        return status(name).findValuesAsText("trace").stream().findFirst();
    }

    /** Throws the stack trace if the connector or its task has failed. */
    public void requireHealthy(String name) {
        failure(name).ifPresent(trace -> {
            throw new ClusterException(name + " has failed: " + trace);
        });
    }

    public void awaitRunning(String name) {
        awaitWhileHealthy(name, name + " runs", () -> taskWorker(name).isPresent());
    }

    /** Like {@link Wait#until}, but ends at once if the connector fails. */
    public void awaitWhileHealthy(String name, String what, Callable<Boolean> condition) {
        Wait.until(what, () -> {
            requireHealthy(name);
            return condition.call();
        });
    }

    /** Returns the stack trace. */
    public String awaitFailure(String name) {
        return Wait.forValue(name + " has failed", () -> failure(name));
    }

    /** Connect asks callers to try again while its workers rebalance. */
    private Answer call(String method, String path, @Nullable Object body) {
        return Wait.forValue(
                "Connect takes " + method + " " + path,
                () -> Optional.of(http.send(method, path, body)).filter(answer -> !isRebalancing(answer)));
    }

    private static boolean isRebalancing(Answer answer) {
        return answer.status() == CONFLICT
                ? !answer.text().contains("already exists")
                : answer.status() / 100 == 5 && answer.text().contains("rebalance");
    }

    private static String path(String name, String rest) {
        return "/connectors/" + URLEncoder.encode(name, UTF_8).replace("+", "%20") + rest;
    }
}
