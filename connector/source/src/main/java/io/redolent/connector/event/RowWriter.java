package io.redolent.connector.event;

import static io.debezium.relational.RelationalChangeRecordEmitter.PK_UPDATE_NEWKEY_FIELD;
import static io.debezium.relational.RelationalChangeRecordEmitter.PK_UPDATE_OLDKEY_FIELD;

import io.debezium.data.Envelope.Operation;
import io.redolent.connector.column.ColumnField;
import io.redolent.connector.offset.Phase;
import io.redolent.converters.SourceParameters;
import io.redolent.decoder.row.RowChange;
import io.redolent.decoder.row.RowImage;
import io.redolent.decoder.stream.ChangeCursor;
import java.util.List;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.header.ConnectHeaders;
import org.apache.kafka.connect.header.Headers;
import org.jspecify.annotations.Nullable;

/** Makes the up to three records of a row change: a delete, its tombstone, and a create or update. */
record RowWriter(
        RecordSender sender,
        Envelopes envelopes,
        SourceBlocks sources,
        TransactionEvents transaction,
        boolean tombstones,
        @Nullable RowCompleter completer) {

    private static final Schema FIELD_NAMES =
            SchemaBuilder.array(Schema.STRING_SCHEMA).build();

    // Offsets store these.
    private static final int DELETE = 0;
    private static final int TOMBSTONE = 1;
    private static final int ROW = 2;

    /** For a delete, or the first half of a key change. */
    void writeDelete(ChangeCursor change, TablePlan plan) throws InterruptedException {
        RowChange row = change.row();
        long ordinal = change.ordinal();
        Struct place = transaction.count(plan.table());
        if (sender.wasSent(Phase.ROWS, ordinal, TOMBSTONE)) {
            return;
        }
        Struct key = plan.key(row.before());
        Headers headers =
                row.kind() == RowChange.Kind.UPDATE ? keyHeader(PK_UPDATE_NEWKEY_FIELD, plan, row.after()) : null;
        if (!sender.wasSent(Phase.ROWS, ordinal, DELETE)) {
            Struct value = envelopes.of(plan, Operation.DELETE, plan.row(row.before()), null, source(change), place);
            Headers all = withMissing(
                    headers == null ? null : headers.duplicate(),
                    SourceParameters.MISSING_BEFORE_HEADER,
                    plan,
                    row.before());
            sender.send(Phase.ROWS, ordinal, DELETE, plan, key, value, all, plan.weigh(row.before()));
        }
        if (tombstones && key != null) {
            sender.send(Phase.ROWS, ordinal, TOMBSTONE, plan, key, null, headers, 0);
        }
    }

    /** For an insert, an update, or the second half of a key change. */
    void writeRow(ChangeCursor change, TablePlan plan, boolean keyChanged, Phase phase) throws InterruptedException {
        RowChange row = change.row();
        Struct place = transaction.count(plan.table());
        if (sender.wasSent(phase, change.ordinal(), ROW)) {
            return;
        }
        if (completer != null && !plan.isComplete(row.after())) {
            completer.complete(change, plan);
        }
        int bytes = plan.weigh(row.after());
        Struct value;
        Headers headers;
        if (row.kind() == RowChange.Kind.INSERT || keyChanged) {
            value = envelopes.of(plan, Operation.CREATE, null, plan.row(row.after()), source(change), place);
            headers = keyChanged ? keyHeader(PK_UPDATE_OLDKEY_FIELD, plan, row.before()) : null;
        } else {
            Struct before = plan.row(row.before());
            value = envelopes.of(plan, Operation.UPDATE, before, plan.updatedRow(row, before), source(change), place);
            headers = withMissing(null, SourceParameters.MISSING_BEFORE_HEADER, plan, row.before());
            bytes *= 2;
        }
        headers = withMissing(headers, SourceParameters.MISSING_COLUMNS_HEADER, plan, row.after());
        sender.send(phase, change.ordinal(), ROW, plan, plan.key(row.after()), value, headers, bytes);
    }

    private Struct source(ChangeCursor change) {
        return sources.of(change.table(), change.scn(), change.ordinal());
    }

    private static Headers keyHeader(String name, TablePlan plan, RowImage image) {
        return new ConnectHeaders().add(name, plan.key(image), plan.keySchema());
    }

    private static @Nullable Headers withMissing(
            @Nullable Headers headers, String name, TablePlan plan, RowImage image) {
        if (plan.isComplete(image)) {
            return headers;
        }
        List<String> names = plan.missing(image).stream().map(ColumnField::name).toList();
        return (headers == null ? new ConnectHeaders() : headers).add(name, names, FIELD_NAMES);
    }
}
