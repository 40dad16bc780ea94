package io.redolent.connector.event;

import io.redolent.connector.offset.Phase;
import io.redolent.decoder.row.RowChange;
import io.redolent.decoder.row.RowImage;
import io.redolent.decoder.stream.ChangeCursor;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.apache.commons.codec.digest.MurmurHash3;
import org.jspecify.annotations.Nullable;

/**
 * Which row held which key when, within one transaction.
 *
 * <p>Two rows can hold a key for a while: {@code SET id = id + 1} gives row A the key 2 before row B gives it up. Sent
 * in that order, B's delete would remove A from a consumer that applies by key. So when a row ends the transaction with
 * a key that another row gave up after it arrived, its arrival and later changes are sent last.
 *
 * <p>Under a deferrable constraint a row can also take a key and give it up again, while the key's owner is never
 * touched. Nothing could restore that owner in a consumer, so such a stay is not sent at all.
 */
final class KeyHistory implements AutoCloseable {
    /** The most entries for each arrival or departure. */
    private static final int ENTRIES_PER_MOVE = 2;

    private enum Fact {
        /** Of a key and a row: the change that gave it the key, unless it has left since. */
        ARRIVAL(1),
        /** Of a key and a row: the first such change. */
        FIRST_ARRIVAL(2),
        /** Of a key: the last change in which any row gave it up. */
        DEPARTURE(3);

        final int tag;

        Fact(int tag) {
            this.tag = tag;
        }
    }

    private final ScratchTable facts;
    private ByteBuffer subject = ByteBuffer.allocate(128);

    KeyHistory(long moves, Path scratchDirectory) {
        facts = new ScratchTable(moves * ENTRIES_PER_MOVE, scratchDirectory);
    }

    /** Give it every change of the transaction in order, before asking anything. */
    void note(ChangeCursor change, TablePlan plan) {
        RowChange row = change.row();
        boolean leaves = plan.leavesKey(row);
        if (leaves) {
            facts.put(hash(Fact.DEPARTURE, plan, row, row.before()), change.ordinal());
            facts.put(hash(Fact.ARRIVAL, plan, row, row.before()), ScratchTable.ABSENT);
        }
        if (row.kind() == RowChange.Kind.INSERT || (leaves && row.kind() == RowChange.Kind.UPDATE)) {
            facts.put(hash(Fact.ARRIVAL, plan, row, row.after()), change.ordinal());
            if (plan.table().key().isDeferrable() && !hasArrivedBy(change.ordinal(), plan, row, row.after())) {
                facts.put(hash(Fact.FIRST_ARRIVAL, plan, row, row.after()), change.ordinal());
            }
        }
    }

    /** Whether to send the delete of a change in which a row gives up a key. */
    boolean sendsDelete(ChangeCursor change, TablePlan plan) {
        return !isPassing(change, plan, change.row().before());
    }

    /** When to send the create or update of a change; null for never. */
    @Nullable
    Phase phaseOfRow(ChangeCursor change, TablePlan plan) {
        RowChange row = change.row();
        long arrival = facts.get(hash(Fact.ARRIVAL, plan, row, row.after()));
        if (arrival == ScratchTable.ABSENT || change.ordinal() < arrival) {
            return isPassing(change, plan, row.after()) ? null : Phase.ROWS;
        }
        return facts.get(hash(Fact.DEPARTURE, plan, row, row.after())) > arrival ? Phase.LATE_ROWS : Phase.ROWS;
    }

    @Override
    public void close() {
        facts.close();
    }

    /** For a stay that ends within the transaction: whether it also began there, and must be left out. */
    private boolean isPassing(ChangeCursor change, TablePlan plan, RowImage keyed) {
        return plan.table().key().isDeferrable() && hasArrivedBy(change.ordinal(), plan, change.row(), keyed);
    }

    private boolean hasArrivedBy(long ordinal, TablePlan plan, RowChange row, RowImage keyed) {
        long first = facts.get(hash(Fact.FIRST_ARRIVAL, plan, row, keyed));
        return first != ScratchTable.ABSENT && first <= ordinal;
    }

    private long[] hash(Fact fact, TablePlan plan, RowChange row, RowImage keyed) {
        subject.clear().putInt(fact.tag).putInt(plan.table().objectId());
        // An index-organised row has no address: its changes name the index or the overflow segment.
        if (fact != Fact.DEPARTURE && plan.table().layout().indexKeyColumns() == 0) {
            subject.putInt(row.dataObjectId()).putInt(row.headBlock()).putInt(row.headSlot());
        }
        for (int column : plan.keyColumns()) {
            int length = keyed.isNull(column) ? 0 : keyed.length(column);
            if (subject.remaining() < Integer.BYTES + length) {
                subject = ByteBuffer.allocate(2 * (subject.capacity() + length)).put(subject.flip());
            }
            subject.putInt(length).put(keyed.bytes(column), keyed.offset(column), length);
        }
        return MurmurHash3.hash128x64(subject.array(), 0, subject.position(), 0);
    }
}
