package io.redolent.decoder.stream;

import io.redolent.decoder.RedoAddress;
import io.redolent.decoder.dictionary.Table;
import io.redolent.decoder.row.RowChange;
import io.redolent.decoder.row.RowCursor;
import io.redolent.decoder.transaction.Transaction;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One pass over a commit's row changes. It is valid until the stream's next event. */
public final class ChangeCursor {
    private final RowCursor rows = new RowCursor();
    private @Nullable CommitTables tables;
    private @Nullable Table table;
    private @Nullable Predicate<Table> leftOut;

    ChangeCursor() {}

    ChangeCursor open(
            Transaction transaction,
            @Nullable CommitTables tables,
            long commitScn,
            @Nullable Predicate<Table> leftOut) {
        this.leftOut = leftOut;
        this.tables = tables;
        if (tables != null) {
            rows.openRows(transaction, tables, commitScn);
        }
        return this;
    }

    public boolean next() {
        CommitTables known = tables;
        while (known != null && rows.next()) {
            RowChange row = rows.row();
            table = row.objectId() == 0 ? known.table(row.dataObjectId(), true) : known.table(row.objectId(), false);
            if (leftOut == null || !leftOut.test(table())) {
                known.checkVersion(table(), row);
                return true;
            }
        }
        return false;
    }

    /** The table as it was at the commit. */
    public Table table() {
        return Objects.requireNonNull(table);
    }

    public RowChange row() {
        return rows.row();
    }

    /** Rises within a transaction, and is the same after a restart, whichever tables are captured. */
    public long ordinal() {
        return row().ordinal();
    }

    public long scn() {
        return row().scn();
    }

    public RedoAddress address() {
        return row().address();
    }

    public int redoBytes() {
        return row().redoBytes();
    }
}
