package io.redolent.connector.event;

import io.redolent.decoder.stream.ChangeCursor;
import io.redolent.decoder.stream.Commit;

/** Supplies the column values that redo lacks, for {@code partial.rows=reselect}. */
public interface RowCompleter {
    /** Called before the rows of a commit that has a partial row. It may walk the commit's changes. */
    void prepare(Commit commit, TablePlans plans) throws InterruptedException;

    /**
     * Fills the change's after image with the plan's columns that it lacks. Changes come in order, except that those
     * sent before a restart are left out, and that a second pass may follow for changes held back by a key shift.
     */
    void complete(ChangeCursor change, TablePlan plan);

    /** Called after each commit's last record. */
    void release();
}
