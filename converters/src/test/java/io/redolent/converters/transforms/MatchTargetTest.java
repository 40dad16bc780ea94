package io.redolent.converters.transforms;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What needs no database. The rest is in SinkDdlIT and SinkTrapsIT. */
class MatchTargetTest {
    private final MatchTarget transform = new MatchTarget();

    @ParameterizedTest
    @CsvSource({
        "connection.url, postgres://ann:hunter2@127.0.0.1/replica, must start with jdbc:postgresql:",
        "connection.url, jdbc:postgresql://127.0.0.1:port/replica?password=hunter2, host:port/database",
        "keyless.tables, append, UPSERT",
        "nul.replacement, U+2400, one character"
    })
    void aBadSettingIsNamedWithoutItsPassword(String name, String value, String advice) {
        Map<String, String> settings = new HashMap<>(Map.of("connection.url", "jdbc:postgresql://127.0.0.1/replica"));
        settings.put(name, value);

        assertThatThrownBy(() -> transform.configure(settings))
                .isInstanceOf(ConfigException.class)
                .hasMessageContainingAll(name, advice)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aRecordThatIsNoChangeEventIsRefused() {
        transform.configure(Map.of("connection.url", " jdbc:mysql://127.0.0.1/replica ", "keyless.tables", "UPSERT"));

        assertThatThrownBy(() -> transform.apply(new SinkRecord("other", 0, null, null, null, Map.of("ID", 1), 0)))
                .hasMessageContainingAll("Topic other", "schemas.enable");
    }

    @Test
    void aTargetThatDoesNotAnswerStopsTheTask() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            transform.configure(Map.of(
                    "connection.url",
                    "jdbc:mariadb://127.0.0.1:" + silent.getLocalPort() + "/replica?connectTimeout=100",
                    "connection.password",
                    "hunter2"));

            assertThatThrownBy(
                            () -> transform.apply(new SinkRecord("orders", 0, Schema.INT32_SCHEMA, 1, null, null, 0)))
                    .isExactlyInstanceOf(ConnectException.class)
                    .hasMessageContainingAll("topic orders", "connection.url")
                    .hasMessageNotContaining("hunter2");
        }
    }
}
