package io.redolent.decoder.stream;

import io.redolent.decoder.log.RecordReader;
import io.redolent.decoder.log.RedoRecord;
import io.redolent.decoder.row.Layouts;
import io.redolent.decoder.row.RowChange;
import io.redolent.decoder.row.RowCursor;
import io.redolent.decoder.row.RowLayout;
import io.redolent.decoder.transaction.CaptureFilter;
import io.redolent.decoder.transaction.ChangeStore;
import io.redolent.decoder.transaction.Transaction;
import io.redolent.decoder.transaction.TransactionBuilder;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Committed rows as bare bytes, on the caller's thread and with no dictionary: for finding one in the logs. It reports
 * only what it can read, so whatever is built from it must prove itself complete.
 */
final class RowScan implements AutoCloseable, Layouts {
    private final RowCursor rows = new RowCursor();
    private final RecordReader records;
    private final CaptureFilter filter;
    private final ChangeStore store;
    private final TransactionBuilder builder;
    private @Nullable Transaction transaction;
    private long commitScn;

    /** Takes over the reader. */
    RowScan(RecordReader records, CaptureFilter filter) {
        StreamSettings defaults = StreamSettings.from(new Start.Earliest());
        this.records = records;
        this.filter = filter;
        this.store = new ChangeStore(defaults.memoryLimit(), defaults.spillDirectory());
        this.builder =
                new TransactionBuilder(filter, store, records::readPoint, (interest, segment, refusal) -> {}, false);
    }

    /** Moves to the next commit that has captured rows. False at the end of redo, or of the records that the test passes. */
    boolean nextCommit(Predicate<RedoRecord> goOn) {
        if (transaction != null) {
            transaction.release();
            transaction = null;
        }
        while (records.next() && goOn.test(records.record())) {
            RedoRecord record = records.record();
            Transaction ended = builder.accept(record);
            if (ended != null && ended.outcome() == Transaction.Outcome.COMMITTED && ended.hasRows()) {
                transaction = ended;
                commitScn = record.scn();
                rows.openRows(ended, this, commitScn);
                return true;
            }
            if (ended != null) {
                ended.release();
            }
        }
        return false;
    }

    /** Has the container, the XID, the start SCN, and whether it is whole. */
    Transaction transaction() {
        return Objects.requireNonNull(transaction);
    }

    long commitScn() {
        return commitScn;
    }

    /** Throws on a row that cannot be decoded; the scan can go on with the next commit. */
    boolean nextRow() {
        return rows.next();
    }

    RowChange row() {
        return rows.row();
    }

    @Override
    public RowLayout of(int id, boolean segment, boolean wasUnknown) {
        return RowLayout.UNKNOWN;
    }

    @Override
    public String describe(int id, boolean segment) {
        return segment ? filter.describe(0, id) : filter.describe(id, 0);
    }

    @Override
    public void close() {
        records.close();
        store.close();
    }
}
