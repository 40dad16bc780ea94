package io.redolent.connector.event;

import io.redolent.decoder.row.RowChange;
import io.redolent.decoder.stream.ChangeCursor;
import io.redolent.decoder.stream.Commit;

/**
 * What a first walk finds in a commit, before any of it is sent.
 *
 * @param keyMoves how often a row takes or gives up a key
 * @param mayShareKeys whether a row gives up a key after some row of its table took one
 */
record CommitSurvey(boolean hasPartialRows, long keyMoves, boolean mayShareKeys) {

    static CommitSurvey of(Commit commit, TablePlans plans, TableRules rules) {
        boolean partial = false;
        boolean mayShare = false;
        long moves = 0;
        // One bit for many tables: a false alarm costs only a closer look.
        long tablesWithArrivals = 0;
        for (ChangeCursor change = commit.changes(); change.next(); ) {
            TablePlan plan = plans.of(change.table());
            RowChange row = change.row();
            long tableBit = 1L << (plan.table().objectId() & 63);
            partial |= rules.checkRow(change, plan);
            boolean leaves = plan.leavesKey(row);
            if (leaves) {
                moves++;
                mayShare |= (tablesWithArrivals & tableBit) != 0;
            }
            if (row.kind() == RowChange.Kind.INSERT || (leaves && row.kind() == RowChange.Kind.UPDATE)) {
                moves++;
                tablesWithArrivals |= tableBit;
            }
        }
        return new CommitSurvey(partial, moves, mayShare);
    }
}
