package io.redolent.simulator;

import io.redolent.simulator.value.Cell;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a statement did to one row.
 *
 * @param told for an update, the segment columns that redo holds
 * @param assigned the segment columns that the statement set and whose new values redo holds whole
 */
record Effect(Row row, @Nullable RowState before, @Nullable RowState after, BitSet told, BitSet assigned) {
    private static final BitSet NONE = new BitSet();

    static Effect of(Row row, @Nullable RowState before, @Nullable RowState after) {
        return new Effect(row, before, after, NONE, NONE);
    }

    /** {@code writtenLobs} gathers the out-of-row LOBs that the transaction has written whole so far. */
    Change toChange(long commitScn, String xid, Set<Cell> writtenLobs) {
        Table table = row.table;
        for (Column column : table.lobColumns()) {
            Cell cell = after == null ? null : after.cell(column.segment());
            if (cell != null && (before == null || assigned.get(column.segment()))) {
                writtenLobs.add(cell);
            }
        }
        Map<String, @Nullable String> oldImage = before == null ? null : image(before, Set.of());
        Map<String, @Nullable String> newImage = after == null ? null : image(after, writtenLobs);
        Map<String, @Nullable String> source = Objects.requireNonNull(newImage == null ? oldImage : newImage);
        Map<String, @Nullable String> key = new LinkedHashMap<>();
        for (Column column : table.key()) {
            if (source.containsKey(column.name())) {
                key.put(column.name(), source.get(column.name()));
            }
        }
        String op = before == null ? "c" : after == null ? "d" : "u";
        return new Change(commitScn, xid, op, table.owner(), table.name(), key, oldImage, newImage);
    }

    private Map<String, @Nullable String> image(RowState state, Set<Cell> writtenLobs) {
        List<Column> known = new ArrayList<>();
        for (Column column : row.table.columns()) {
            Cell cell = state.cell(column.segment());
            boolean inRedo = cell == null || cell.inRow() || writtenLobs.contains(cell);
            if (inRedo && (before == null || after == null || told.get(column.segment()))) {
                known.add(column);
            }
        }
        return state.image(known);
    }
}
