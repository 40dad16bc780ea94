package io.redolent.connector.event;

import io.debezium.relational.TableEditor;
import io.debezium.relational.history.ConnectTableChangeSerializer;
import io.debezium.relational.history.TableChanges;
import io.debezium.schema.SchemaFactory;
import io.redolent.connector.column.DebeziumModel;
import io.redolent.connector.config.ConnectorSettings;
import io.redolent.connector.offset.Phase;
import io.redolent.decoder.dictionary.Column;
import io.redolent.decoder.dictionary.SchemaChange;
import io.redolent.decoder.dictionary.Table;
import io.redolent.decoder.dictionary.TableKey;
import java.time.Instant;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;

/** Debezium's schema change events. */
final class SchemaEvents {
    private final RecordSender sender;
    private final String database;
    private final String topic;
    private final ConnectTableChangeSerializer serializer;
    private final Schema keySchema;
    private final Schema valueSchema;

    SchemaEvents(ConnectorSettings settings, String database, RecordSender sender) {
        this.sender = sender;
        this.database = database;
        this.topic = settings.topics().schemaChangeTopic();
        this.serializer = new ConnectTableChangeSerializer(settings.schemaNameAdjuster());
        this.keySchema = SchemaFactory.get().schemaHistoryConnectorKeySchema(settings.schemaNameAdjuster(), settings);
        this.valueSchema = SchemaBuilder.struct()
                .name("io.debezium.connector.oracle." + SchemaFactory.SCHEMA_CHANGE_VALUE)
                .version(1)
                .field("source", SourceBlocks.SCHEMA)
                .field("ts_ms", Schema.INT64_SCHEMA)
                .field("databaseName", Schema.OPTIONAL_STRING_SCHEMA)
                .field("schemaName", Schema.OPTIONAL_STRING_SCHEMA)
                .field("ddl", Schema.OPTIONAL_STRING_SCHEMA)
                .field(
                        "tableChanges",
                        SchemaBuilder.array(serializer.getChangeSchema()).build())
                .build();
    }

    void send(SchemaChange change, int part, Struct source) throws InterruptedException {
        Struct value = new Struct(valueSchema)
                .put("source", source)
                .put("ts_ms", Instant.now().toEpochMilli())
                .put("databaseName", database)
                .put("schemaName", change.table().owner())
                .put("ddl", change.statement())
                .put("tableChanges", serializer.serialize(tableChanges(change)));
        sender.sendOnce(Phase.SCHEMA, part, topic, new Struct(keySchema).put("databaseName", database), value);
    }

    private TableChanges tableChanges(SchemaChange change) {
        io.debezium.relational.Table table = model(change.table());
        return switch (change.kind()) {
            case CREATE -> new TableChanges().create(table);
            case ALTER, RELOAD_NEEDED -> new TableChanges().alter(table);
            case DROP -> new TableChanges().drop(table.id());
            case TRUNCATE -> new TableChanges();
        };
    }

    private io.debezium.relational.Table model(Table table) {
        TableEditor editor = io.debezium.relational.Table.editor().tableId(DebeziumModel.idOf(database, table));
        table.columns()
                .forEach(column ->
                        editor.addColumn(DebeziumModel.columnOf(column).create()));
        if (table.key().kind() != TableKey.Kind.ALL_COLUMNS) {
            editor.setPrimaryKeyNames(table.key().columns().stream()
                    .filter(table.columns()::contains)
                    .map(Column::name)
                    .toList());
        }
        return editor.create();
    }
}
