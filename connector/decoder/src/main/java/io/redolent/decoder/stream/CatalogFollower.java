package io.redolent.decoder.stream;

import com.carrotsearch.hppc.IntObjectHashMap;
import com.carrotsearch.hppc.cursors.IntObjectCursor;
import io.redolent.decoder.Scn;
import io.redolent.decoder.dictionary.CatalogOutcome;
import io.redolent.decoder.dictionary.CatalogTransaction;
import io.redolent.decoder.dictionary.Dictionary;
import io.redolent.decoder.dictionary.Table;
import io.redolent.decoder.row.Layouts;
import io.redolent.decoder.row.RowCursor;
import io.redolent.decoder.row.RowLayout;
import io.redolent.decoder.transaction.Anchor;
import io.redolent.decoder.transaction.DdlStatement;
import io.redolent.decoder.transaction.Interest;
import io.redolent.decoder.transaction.Refusal;
import io.redolent.decoder.transaction.StoredChange;
import io.redolent.decoder.transaction.TouchedObjects;
import io.redolent.decoder.transaction.Transaction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies committed DDL to the dictionary, and knows which of it a restart must find in history and which in redo. */
final class CatalogFollower implements Layouts {
    static final CatalogOutcome NO_CHANGE = new CatalogOutcome(List.of(), List.of());

    private final RowCursor rows = new RowCursor();
    private final IntObjectHashMap<Refusal> unreadSegments = new IntObjectHashMap<>();
    private final Dictionary dictionary;
    private final long startedAt;

    // History is restored by SCN, and two commits can share one. So the newest DDL is read again until its SCN is past.
    private long settledScn;
    private long unsettledScn;
    private @Nullable Anchor unsettled;

    CatalogFollower(Dictionary dictionary) {
        this.dictionary = dictionary;
        this.startedAt = dictionary.validAt().value();
        this.settledScn = startedAt;
    }

    /** Whether a commit at this SCN is later than the dictionary that the stream started with. */
    boolean follows(long scn) {
        return scn > startedAt;
    }

    /** Of a commit that the dictionary already holds, only truncates and the like are reported. */
    CatalogOutcome apply(Transaction transaction, long commitScn) {
        if (transaction.catalogRefusal() != null && follows(commitScn)) {
            throw transaction.catalogRefusal().stopFollowingDdl();
        }
        CatalogTransaction changes = dictionary.begin(new Scn(commitScn));
        for (DdlStatement statement : transaction.statements()) {
            changes.statement(statement);
        }
        rows.openCatalogRows(transaction, this, commitScn);
        while ((follows(commitScn) || transaction.catalogRefusal() == null) && rows.next()) {
            changes.apply(rows.row());
        }
        CatalogOutcome outcome = changes.commit();
        if (!outcome.historyRecords().isEmpty()) {
            passTo(commitScn);
            unsettled = transaction.anchor().orOlder(unsettled);
            unsettledScn = Math.max(unsettledScn, commitScn);
        }
        return outcome;
    }

    void passTo(long scn) {
        if (unsettled != null && scn > unsettledScn) {
            settledScn = unsettledScn;
            unsettled = null;
        }
    }

    long settledScn() {
        return settledScn;
    }

    @Nullable
    Anchor unsettled() {
        return unsettled;
    }

    /** Notes data that was not read from a segment unknown so far, which may prove to be a new table's. */
    void noteUnread(int dataObjectId, Refusal refusal) {
        unreadSegments.put(dataObjectId, refusal);
    }

    /** The same for rows that a commit loaded and did not explain, as each server of a parallel CREATE TABLE does. */
    void noteUnexplainedLoads(Transaction transaction) {
        TouchedObjects touched = transaction.touched();
        for (int i = 0; i < touched.size(); i++) {
            if (touched.isSegment(i) && dictionary.ofSegment(touched.id(i)) == Interest.UNKNOWN) {
                StoredChange first = new StoredChange();
                first.open(transaction.rows());
                first.next();
                String reason = "another transaction than its CREATE TABLE loaded its rows, which cannot be decoded";
                noteUnread(touched.id(i), new Refusal(dictionary.describe(0, touched.id(i)), first.address(), reason));
            }
        }
    }

    void forgetUnread() {
        if (!unreadSegments.isEmpty()) {
            unreadSegments.release();
        }
    }

    /** Why a table that the outcome creates lacks its first rows, if it does. */
    @Nullable
    Refusal unreadRowsOf(CatalogOutcome outcome) {
        if (outcome.schemaChanges().isEmpty()) {
            return null;
        }
        for (IntObjectCursor<Refusal> unread : unreadSegments) {
            Table table = dictionary.tableOfSegment(unread.key);
            if (table != null && CommitTables.creates(outcome.schemaChanges(), table)) {
                return new Refusal(dictionary.describe(0, unread.key), unread.value.address(), unread.value.reason());
            }
        }
        return null;
    }

    @Override
    public RowLayout of(int id, boolean segment, boolean wasUnknown) {
        return dictionary.catalogLayout(id);
    }

    @Override
    public String describe(int id, boolean segment) {
        return dictionary.describe(id, 0);
    }
}
