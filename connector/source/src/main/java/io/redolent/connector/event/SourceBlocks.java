package io.redolent.connector.event;

import io.debezium.schema.SchemaFactory;
import io.redolent.connector.config.Build;
import io.redolent.connector.config.ConnectorSettings;
import io.redolent.converters.Structs;
import io.redolent.decoder.dictionary.Table;
import io.redolent.decoder.stream.Commit;
import java.time.Instant;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** The {@code source} block of Debezium's Oracle connector. A transaction's members are worked out once. */
final class SourceBlocks {
    static final Schema SCHEMA = SchemaFactory.get()
            .sourceInfoSchemaBuilder()
            .name("io.debezium.connector.oracle.Source")
            .field("schema", Schema.STRING_SCHEMA)
            .field("table", Schema.STRING_SCHEMA)
            .field("txId", Schema.OPTIONAL_STRING_SCHEMA)
            .field("scn", Schema.OPTIONAL_STRING_SCHEMA)
            .field("commit_scn", Schema.OPTIONAL_STRING_SCHEMA)
            .field("ssn", Schema.OPTIONAL_INT64_SCHEMA)
            .field("redo_thread", Schema.OPTIONAL_INT32_SCHEMA)
            .field("user_name", Schema.OPTIONAL_STRING_SCHEMA)
            .field("client_id", Schema.OPTIONAL_STRING_SCHEMA)
            .field("commit_ts_ms", Schema.OPTIONAL_INT64_SCHEMA)
            .field("start_scn", Schema.OPTIONAL_STRING_SCHEMA)
            .build();

    private static final int MILLIS = indexOf("ts_ms");
    private static final int MICROS = indexOf("ts_us");
    private static final int NANOS = indexOf("ts_ns");
    private static final int OWNER = indexOf("schema");
    private static final int TABLE = indexOf("table");
    private static final int TRANSACTION = indexOf("txId");
    private static final int SCN = indexOf("scn");
    private static final int COMMIT_SCN = indexOf("commit_scn");
    private static final int ORDINAL = indexOf("ssn");
    private static final int THREAD = indexOf("redo_thread");
    private static final int USER = indexOf("user_name");
    private static final int CLIENT = indexOf("client_id");
    private static final int COMMIT_MILLIS = indexOf("commit_ts_ms");
    private static final int START_SCN = indexOf("start_scn");

    private final @Nullable Object[] shared;
    private long lastScn = -1;

    SourceBlocks(ConnectorSettings settings, String database) {
        shared = Structs.slots(new Struct(SCHEMA)
                .put("version", Build.VERSION)
                .put("connector", settings.getConnectorName())
                .put("name", settings.getLogicalName())
                .put("snapshot", "false")
                .put("db", database));
    }

    static long micros(Instant time) {
        return nanos(time) / 1000;
    }

    static long nanos(Instant time) {
        return time.getEpochSecond() * 1_000_000_000 + time.getNano();
    }

    void setTime(Instant time) {
        shared[MILLIS] = time.toEpochMilli();
        shared[MICROS] = micros(time);
        shared[NANOS] = nanos(time);
    }

    void markAsSnapshot() {
        shared[indexOf("snapshot")] = "true";
    }

    void begin(Commit commit, String transactionId) {
        setTime(commit.time());
        shared[COMMIT_MILLIS] = shared[MILLIS];
        shared[TRANSACTION] = transactionId;
        shared[COMMIT_SCN] = Long.toString(commit.scn());
        shared[START_SCN] = Long.toString(commit.startScn());
        shared[THREAD] = commit.thread();
        shared[USER] = commit.userName();
        shared[CLIENT] = commit.clientId();
    }

    /** Each record has its own, since a transform may change it. */
    Struct of(Table table, long scn, @Nullable Long ordinal) {
        if (scn != lastScn) {
            lastScn = scn;
            shared[SCN] = Long.toString(scn);
        }
        Struct source = new Struct(SCHEMA);
        Object[] values = Structs.slots(source);
        System.arraycopy(shared, 0, values, 0, shared.length);
        values[OWNER] = table.owner();
        values[TABLE] = table.name();
        values[ORDINAL] = ordinal;
        return source;
    }

    private static int indexOf(String field) {
        return SCHEMA.field(field).index();
    }
}
