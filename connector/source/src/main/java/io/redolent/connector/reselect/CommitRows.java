package io.redolent.connector.reselect;

import io.redolent.decoder.dictionary.Table;
import io.redolent.decoder.row.RowChange;
import io.redolent.decoder.row.RowImage;
import io.redolent.decoder.stream.ChangeCursor;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Completes the rows of one commit. A column that a change lacks has
 *
 * <ul>
 *   <li>the value that the transaction last logged for the row; else
 *   <li>if the transaction wrote it with no value in redo, the value as of the commit; else
 *   <li>the value as of the SCN before the commit.
 * </ul>
 *
 * That SCN misses what another transaction did that commits at the same one. Its lock lasts until then, so it can
 * matter only to a row that is first changed at the commit's SCN. Such a row's untouched columns are read as of the
 * commit.
 */
final class CommitRows {
    /** Three for its trace, and two for each of two reads. */
    static final int HASHES_PER_CHANGE = 7;

    private static final byte[] HOLDER = {'H'};
    private static final byte[] CHANGE = {'C'};
    private static final byte[] END = {'E'};
    private static final byte[] INSERTED = {};

    private final long scn;
    private final Map<Table, RowFinder> finders;
    private final Scratch scratch;

    CommitRows(long scn, Map<Table, RowFinder> finders, Scratch scratch) {
        this.scn = scn;
        this.finders = finders;
        this.scratch = scratch;
    }

    /** First pass: follows each row through its changes of key. */
    void trace(ChangeCursor change) {
        RowFinder finder = finders.get(change.table());
        if (finder == null) {
            return;
        }
        RowChange row = change.row();
        RowTrace trace = traceBefore(change, finder);
        if (row.kind() == RowChange.Kind.DELETE) {
            scratch.remove(Packed.hash(END, trace.id()));
            return;
        }
        byte[] key = finder.keyOf(row, row.after());
        scratch.put(
                trace.then(key, row.after(), finder.columns(), finder.lacking()).pack(),
                holder(change, key),
                Packed.hash(CHANGE, Packed.number(change.ordinal())),
                Packed.hash(END, trace.id()));
    }

    /** Second pass: asks for the rows that the change needs. */
    void ask(ChangeCursor change) throws InterruptedException {
        RowFinder finder = finders.get(change.table());
        if (finder == null || change.row().kind() == RowChange.Kind.DELETE) {
            return;
        }
        RowTrace trace = traceAfter(change);
        boolean hasUntouched = finder.lacking().stream().anyMatch(trace::isUntouched);
        if (hasUntouched) {
            finder.ask(scn - 1, trace.firstKey());
        }
        RowTrace end = endIfNeeded(trace);
        if (end != null && (hasUntouched || !trace.unlogged().isEmpty())) {
            finder.ask(scn, end.key());
        }
    }

    void complete(ChangeCursor change) {
        RowFinder finder = Objects.requireNonNull(finders.get(change.table()));
        RowTrace trace = traceAfter(change);
        RowTrace end = endIfNeeded(trace);
        byte[][] before = finder.found(scn - 1, trace.firstKey());
        byte[][] committed = end == null ? null : finder.found(scn, end.key());
        RowImage after = change.row().after();
        BitSet lacking = finder.lacking();
        for (int i = lacking.nextSetBit(0); i >= 0; i = lacking.nextSetBit(i + 1)) {
            int column = finder.columns().get(i).segmentColumn();
            if (trace.known().get(i)) {
                after.setValue(column, trace.values()[i]);
            } else if (trace.isUntouched(i)) {
                boolean asCommitted = trace.mayFollowPeer()
                        && end != null
                        && committed != null
                        && (before == null || end.isUntouched(i));
                after.setValue(column, require(asCommitted ? committed : before, change, scn - 1)[i]);
            } else if (end != null) {
                after.setValue(column, require(committed, change, scn)[i]);
            }
            // What is left is a LOB that no committed row ever had: the transaction goes on to delete this one.
        }
    }

    private RowTrace traceBefore(ChangeCursor change, RowFinder finder) {
        RowChange row = change.row();
        int columns = finder.columns().size();
        if (row.kind() == RowChange.Kind.INSERT) {
            return RowTrace.start(change.ordinal(), INSERTED, false, columns);
        }
        byte[] key = finder.keyOf(row, row.before());
        long[] holder = holder(change, key);
        ByteBuffer earlier = scratch.get(holder);
        if (earlier == null) {
            return RowTrace.start(change.ordinal(), key, change.scn() >= scn, columns);
        }
        scratch.remove(holder);
        return RowTrace.unpack(earlier);
    }

    private RowTrace traceAfter(ChangeCursor change) {
        return RowTrace.unpack(
                Objects.requireNonNull(scratch.get(Packed.hash(CHANGE, Packed.number(change.ordinal())))));
    }

    /** The row's last trace, if it may have to be read as of the commit and is not deleted by then. */
    private @Nullable RowTrace endIfNeeded(RowTrace trace) {
        ByteBuffer end =
                trace.mayFollowPeer() || !trace.unlogged().isEmpty() ? scratch.get(Packed.hash(END, trace.id())) : null;
        return end == null ? null : RowTrace.unpack(end);
    }

    /** Two rows can hold one key for a while, so the address counts too. An index-organised row has only its key. */
    private static long[] holder(ChangeCursor change, byte[] key) {
        byte[] address =
                change.table().layout().indexKeyColumns() > 0 ? new byte[0] : RowFinder.addressOf(change.row());
        return Packed.hash(HOLDER, Packed.number(change.table().objectId()), address, key);
    }

    private static byte[][] require(byte @Nullable [][] row, ChangeCursor change, long asOf) {
        if (row == null) {
            throw Reselect.stop(
                    change.table(),
                    "The row of table " + change.table() + " that changes at " + change.address()
                            + " is not in the database as of SCN " + asOf + ". The connection may lead to another"
                            + " database, or a row policy may hide the row.",
                    null);
        }
        return row;
    }
}
