package io.redolent.decoder.transaction;

import com.carrotsearch.hppc.LongObjectHashMap;
import io.redolent.decoder.RedoException;
import io.redolent.decoder.log.ReadPoint;
import io.redolent.decoder.log.RedoRecord;
import io.redolent.decoder.vector.PackedXid;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The transactions that have not ended, by container, undo segment and slot, and in the order of their beginning. */
public final class OpenTransactions {
    private final LongObjectHashMap<Transaction> bySeat = new LongObjectHashMap<>();
    private final Supplier<ReadPoint> readPoint;
    private @Nullable Transaction oldest;
    private @Nullable Transaction newest;
    private @Nullable Anchor latestAnchor;

    OpenTransactions(Supplier<ReadPoint> readPoint) {
        this.readPoint = readPoint;
    }

    public int size() {
        return bySeat.size();
    }

    public @Nullable Transaction oldest() {
        return oldest;
    }

    /** Ends the oldest transaction with no outcome, for a reader that has run out of redo. */
    public @Nullable Transaction takeOldest() {
        Transaction transaction = oldest;
        if (transaction != null) {
            remove(transaction);
        }
        return transaction;
    }

    /** For a fault that belongs to one of them, when redo does not say which. */
    public void refuseAll(Refusal refusal) {
        for (Transaction transaction = oldest; transaction != null; transaction = transaction.newer) {
            transaction.refuse(refusal);
        }
    }

    public void markAllIncomplete(Consumer<Transaction> marked) {
        for (Transaction transaction = oldest; transaction != null; transaction = transaction.newer) {
            transaction.whole = false;
            transaction.undoParts = null;
            marked.accept(transaction);
        }
    }

    /** Where the reader stands now. */
    Anchor here() {
        ReadPoint point = readPoint.get();
        Anchor anchor = latestAnchor;
        if (anchor == null || !isSameObject(anchor.point(), point)) {
            anchor = new Anchor(anchor == null ? 0 : anchor.order() + 1, point);
            latestAnchor = anchor;
        }
        return anchor;
    }

    /** Whatever transaction holds the XID's slot. */
    @Nullable
    Transaction inSeat(int containerId, long xid) {
        return bySeat.get(key(containerId, xid));
    }

    @Nullable
    Transaction find(int containerId, long xid) {
        Transaction transaction = inSeat(containerId, xid);
        return transaction != null && transaction.xid == xid ? transaction : null;
    }

    /** A transaction that is first met other than at its beginning is not whole. */
    Transaction findOrOpen(int containerId, long xid, RedoRecord record, boolean begins) {
        Transaction seated = inSeat(containerId, xid);
        if (seated != null && seated.xid == xid) {
            // A DDL marker may come before its transaction's begin.
            seated.whole |= begins;
            return seated;
        }
        if (seated != null) {
            evict(seated, record);
        }
        Transaction transaction = new Transaction(containerId, xid, record, here(), begins);
        bySeat.put(key(containerId, xid), transaction);
        transaction.older = newest;
        if (newest == null) {
            oldest = transaction;
        } else {
            newest.newer = transaction;
        }
        newest = transaction;
        return transaction;
    }

    void remove(Transaction transaction) {
        bySeat.remove(key(transaction.containerId, transaction.xid));
        Transaction older = transaction.older;
        Transaction newer = transaction.newer;
        if (older == null) {
            oldest = newer;
        } else {
            older.newer = newer;
        }
        if (newer == null) {
            newest = older;
        } else {
            newer.older = older;
        }
        transaction.older = null;
        transaction.newer = null;
        transaction.seal();
    }

    /** A slot's reuse proves that its transaction ended, but not how. */
    private void evict(Transaction ended, RedoRecord record) {
        if (ended.whole && ended.holdsChanges()) {
            throw new RedoException(
                    "Transaction " + ended.xid() + " changed a captured table, and at " + record.address()
                            + " another has taken its place although its end was not in the redo. Check that the logs of"
                            + " every thread are present.");
        }
        remove(ended);
        ended.release();
    }

    /** The reader hands out one object for each place, which spares comparing their contents. */
    private static boolean isSameObject(Object one, Object other) {
        return one == other;
    }

    private static long key(int containerId, long xid) {
        return (long) containerId << 32 | Integer.toUnsignedLong(PackedXid.seat(xid));
    }
}
