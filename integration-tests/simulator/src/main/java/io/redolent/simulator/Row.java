package io.redolent.simulator;

import io.redolent.simulator.value.Encoder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A handle on a row, which stays the same through updates. */
public final class Row {
    final Table table;
    int index;
    /** With the changes of the transaction that holds it; null if it does not exist. */
    @Nullable
    RowState current;

    @Nullable
    RowState committed;

    @Nullable
    Transaction holder;

    Row(Table table, int index) {
        this.table = table;
        this.index = index;
    }

    /** The column's text now, committed or not. */
    public @Nullable String get(String column) {
        return state().text(table.column(column));
    }

    public String rowId() {
        Segment.Place head = state().head();
        return Encoder.rowId(state().segment().dataObjectId, head.dba(), head.slot());
    }

    RowState state() {
        return Objects.requireNonNull(current, "The row is deleted, or its insert was rolled back");
    }
}
