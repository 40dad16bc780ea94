package io.redolent.connector.event;

import io.debezium.relational.TableId;
import io.debezium.schema.SchemaNameAdjuster;
import io.debezium.spi.schema.DataCollectionId;
import io.debezium.spi.topic.TopicNamingStrategy;
import io.redolent.connector.column.ColumnFields;
import io.redolent.connector.column.DebeziumModel;
import io.redolent.connector.config.ConnectorSettings;
import io.redolent.decoder.dictionary.Column;
import io.redolent.decoder.dictionary.Table;
import io.redolent.decoder.dictionary.TableKey;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.kafka.connect.errors.ConnectException;

/** The plan of each captured table. A table that cannot be captured, or whose names collide, gets none. */
public final class TablePlans {
    private final ConnectorSettings settings;
    private final String database;
    private final ColumnFields types;
    private final TopicNamingStrategy<DataCollectionId> topics;
    private final IdentityHashMap<Table, TablePlan> byInstance = new IdentityHashMap<>();
    private final Map<String, TablePlan> byName = new ConcurrentHashMap<>();
    private final Map<String, String> tableOfTopic = new HashMap<>();

    public TablePlans(ConnectorSettings settings, String database) {
        this.settings = settings;
        this.database = database;
        this.types = new ColumnFields(settings, database);
        this.topics = settings.topics();
    }

    public TablePlan of(Table table) {
        TablePlan plan = byInstance.get(table);
        return plan != null ? plan : add(table);
    }

    /** Any thread may ask. */
    public String[] tableNames() {
        return byName.keySet().stream().sorted().toArray(String[]::new);
    }

    /** Frees the names of a table that was dropped or altered. */
    void remove(Table table) {
        TablePlan plan = byName.remove(table.toString());
        if (plan != null) {
            byInstance.remove(plan.table());
            tableOfTopic.remove(asKafkaCompares(plan.topic()));
        }
    }

    private TablePlan add(Table table) {
        if (!table.problems().isEmpty()) {
            throw new ConnectException(String.join("\n", table.problems()));
        }
        remove(table);
        TableId id = DebeziumModel.idOf(database, table);
        String topic = topics.dataChangeTopic(id);
        String other = tableOfTopic.putIfAbsent(asKafkaCompares(topic), table.toString());
        if (other != null) {
            throw new ConnectException("The topics of tables " + other + " and " + table + " would collide as " + topic
                    + ". Set topic.naming.strategy=io.debezium.schema.SchemaUnicodeTopicNamingStrategy, or add one to"
                    + " table.exclude.list");
        }
        List<Column> columns = table.columns().stream().filter(this::isWanted).toList();
        TablePlan plan = new TablePlan(table, topic, namespace(topic), columns, keyColumns(table, columns), types);
        byInstance.put(table, plan);
        byName.put(table.toString(), plan);
        return plan;
    }

    private boolean isWanted(Column column) {
        return settings.lobsEnabled() || !column.type().dataType().isLob();
    }

    /** An excluded column stays in a real key, but must not leak through the stand-in of a table without one. */
    private static List<Column> keyColumns(Table table, List<Column> captured) {
        List<Column> key = table.key().columns();
        return table.key().kind() == TableKey.Kind.ALL_COLUMNS
                ? key.stream().filter(captured::contains).toList()
                : key;
    }

    /** Part by part, since Debezium's adjuster lets a part other than the first start with a digit. */
    private String namespace(String topic) {
        SchemaNameAdjuster adjuster = settings.schemaNameAdjuster();
        return Arrays.stream(topic.split("\\.", -1))
                .map(part -> part.isEmpty() ? "_" : adjuster.adjust(part))
                .collect(Collectors.joining("."));
    }

    /** A broker refuses a topic that differs from another only in dots and underscores. */
    private static String asKafkaCompares(String topic) {
        return topic.replace('.', '_');
    }
}
