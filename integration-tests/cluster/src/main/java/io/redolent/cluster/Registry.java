package io.redolent.cluster;

import java.nio.file.Path;
import java.util.Map;

/** An Apicurio schema registry that enforces BACKWARD compatibility, as Confluent's does by default. */
public final class Registry {
    private static final String RUNNER = "apicurio-registry-app-2.3.1.Final-runner.jar";

    private final String root;
    private final JsonHttp http;

    Registry(Workspace workspace) {
        int port = Ports.free();
        root = "http://" + Ports.HOST + ":" + port;
        Path runner = workspace.service("registry").resolve(RUNNER);
        ChildProcess process = workspace.startJava(
                "registry",
                Jvm.LIGHT.options(),
                "-Dquarkus.http.host=" + Ports.HOST,
                "-Dquarkus.http.port=" + port,
                "-Dregistry.enable.sentry=false",
                "-jar",
                runner.toString());
        http = new JsonHttp(url());
        process.awaitReady(() -> http.answers("/subjects"));
        enforce("BACKWARD");
    }

    /** Sets the compatibility level of all subjects. */
    public void enforce(String level) {
        http.send("PUT", "/config", Map.of("compatibility", level)).body();
    }

    /** For {@code schema.registry.url}: Confluent's API. */
    public String url() {
        return root + "/apis/ccompat/v6";
    }

    /** Lets the subject take any schema. Through Confluent's API, this version cannot override the global rule. */
    public void relax(String subject) {
        new JsonHttp(apicurioUrl())
                .send(
                        "POST",
                        "/groups/default/artifacts/" + subject + "/rules",
                        Map.of("type", "COMPATIBILITY", "config", "NONE"))
                .body();
    }

    /** For {@code apicurio.registry.url}: Apicurio's own API. */
    public String apicurioUrl() {
        return root + "/apis/registry/v2";
    }
}
