package io.redolent.connector.event;

import io.redolent.decoder.row.RowChange;
import io.redolent.decoder.row.RowImage;
import io.redolent.decoder.stream.ChangeCursor;
import io.redolent.decoder.stream.Commit;
import org.apache.commons.codec.digest.MurmurHash3;

/**
 * What a first walk finds in a commit, before any of it is sent.
 *
 * @param keyMoves how often a row takes or gives up a key
 * @param mayShareKeys whether a row gives up a key that some row may have taken earlier in the commit
 */
record CommitSurvey(boolean hasPartialRows, long keyMoves, boolean mayShareKeys) {

    static CommitSurvey of(Commit commit, TablePlans plans, TableRules rules) {
        boolean partial = false;
        boolean mayShare = false;
        long moves = 0;
        // One bit for many keys: a false alarm costs only a closer look.
        long takenKeys = 0;
        for (ChangeCursor change = commit.changes(); change.next(); ) {
            TablePlan plan = plans.of(change.table());
            RowChange row = change.row();
            partial |= rules.checkRow(change, plan);
            boolean leaves = plan.leavesKey(row);
            if (leaves) {
                moves++;
                mayShare |= (takenKeys & keyBit(plan, row.before())) != 0;
            }
            if (row.kind() == RowChange.Kind.INSERT || (leaves && row.kind() == RowChange.Kind.UPDATE)) {
                moves++;
                takenKeys |= keyBit(plan, row.after());
            }
        }
        return new CommitSurvey(partial, moves, mayShare);
    }

    private static long keyBit(TablePlan plan, RowImage image) {
        int hash = plan.table().objectId();
        for (int column : plan.keyColumns()) {
            if (image.hasValue(column)) {
                hash = MurmurHash3.hash32x86(image.bytes(column), image.offset(column), image.length(column), hash);
            }
        }
        return 1L << (hash & 63);
    }
}
