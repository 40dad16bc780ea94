package io.redolent.connector;

import io.debezium.config.CommonConnectorConfig;
import io.debezium.config.Configuration;
import io.debezium.connector.common.RelationalBaseSourceConnector;
import io.debezium.relational.RelationalDatabaseConnectorConfig;
import io.redolent.connector.config.Build;
import io.redolent.connector.config.ConnectorSettings;
import io.redolent.connector.config.SettingChecks;
import io.redolent.connector.config.Settings;
import io.redolent.connector.offset.OffsetTracker;
import io.redolent.connector.offset.SourceOffset;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigValue;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.source.ExactlyOnceSupport;

/** Captures row changes from Oracle's redo logs, which it reads itself. */
public final class OracleRedoConnector extends RelationalBaseSourceConnector {
    private Map<String, String> properties = Map.of();

    @Override
    public String version() {
        return Build.VERSION;
    }

    @Override
    public ConfigDef config() {
        return Settings.definition();
    }

    @Override
    public void start(Map<String, String> settings) {
        properties = settings;
    }

    @Override
    public void stop() {}

    @Override
    public Class<? extends Task> taskClass() {
        return OracleRedoTask.class;
    }

    /** Redo is one ordered stream, so there is one task whatever the limit. */
    @Override
    public List<Map<String, String>> taskConfigs(int maxTasks) {
        return List.of(properties);
    }

    /** Every record's offset resumes just after that record. */
    @Override
    public ExactlyOnceSupport exactlyOnceSupport(Map<String, String> settings) {
        return ExactlyOnceSupport.SUPPORTED;
    }

    @Override
    public boolean alterOffsets(Map<String, String> settings, Map<Map<String, ?>, Map<String, ?>> offsets) {
        String prefix = settings.getOrDefault(CommonConnectorConfig.TOPIC_PREFIX.name(), "")
                .strip();
        offsets.forEach((partition, offset) -> {
            if (offset == null) {
                return;
            }
            if (!OffsetTracker.partitionOf(prefix).equals(partition)) {
                throw new ConnectException("This connector's only partition is {\"server\": \"" + prefix + "\"}");
            }
            SourceOffset.parse(offset);
        });
        return true;
    }

    @Override
    protected Map<String, ConfigValue> validateAllFields(Configuration config) {
        return SettingChecks.run(config);
    }

    @Override
    protected void validateConnection(Map<String, ConfigValue> results, Configuration config) {
        ConnectorSettings settings = ConnectorSettings.of(config);
        if (!settings.hasConnection()) {
            return;
        }
        try {
            settings.connect().close();
        } catch (SQLException e) {
            results.computeIfAbsent(RelationalDatabaseConnectorConfig.HOSTNAME.name(), ConfigValue::new)
                    .addErrorMessage("The database cannot be reached with the database.* settings: " + e.getMessage());
        }
    }
}
