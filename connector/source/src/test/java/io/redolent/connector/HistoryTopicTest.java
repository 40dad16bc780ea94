package io.redolent.connector;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.debezium.config.Configuration;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HistoryTopicTest {
    private final HistoryTopic topic = new HistoryTopic("kafka:9092", "history");

    private static Future<Config> described(String policy, long millis, long bytes) {
        return completedFuture(new Config(List.of(
                new ConfigEntry("cleanup.policy", policy),
                new ConfigEntry("retention.ms", Long.toString(millis)),
                new ConfigEntry("retention.bytes", Long.toString(bytes)))));
    }

    @ParameterizedTest
    @CsvSource({
        "delete, 604800000, -1, retention.ms=604800000",
        "delete, -1, 1000000, retention.bytes=1000000",
        "compact, -1, -1, cleanup.policy=compact",
        "'delete,compact', 0, -1, 'cleanup.policy=delete,compact and retention.ms=0'"
    })
    void aTopicThatLosesRecordsIsRefusedWithTheCommandThatFixesIt(String policy, long millis, long bytes, String why) {
        assertThatThrownBy(() -> topic.requireLasting(described(policy, millis, bytes)))
                .hasMessageContaining("since it has " + why + ". Run kafka-configs.sh --bootstrap-server kafka:9092")
                .hasMessageContaining("--entity-name history --add-config cleanup.policy=delete,retention.ms=-1");
    }

    @ParameterizedTest
    @ValueSource(longs = {-1, Long.MAX_VALUE})
    void aTopicThatKeepsEverythingPasses(long millis) {
        assertThatCode(() -> topic.requireLasting(described("delete", millis, -1)))
                .doesNotThrowAnyException();
    }

    @Test
    void aUserWhoMayNotDescribeTheTopicGoesOn() {
        assertThatCode(() -> topic.requireLasting(failedFuture(new TopicAuthorizationException("denied"))))
                .doesNotThrowAnyException();
    }

    @Test
    void aSilentBrokerStopsTheStart() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Configuration store = Configuration.create()
                    .with("schema.history.internal.kafka.topic", "history")
                    .with("schema.history.internal.kafka.bootstrap.servers", "localhost:" + silent.getLocalPort())
                    .with("schema.history.internal.producer.request.timeout.ms", 200)
                    .with("schema.history.internal.producer.default.api.timeout.ms", 200)
                    .build();

            assertThatThrownBy(() -> HistoryTopic.requireLasting(store))
                    .hasMessageContainingAll("history cannot be described", "TimeoutException");
        }
    }
}
