package io.redolent.simulator;

import io.redolent.simulator.value.Cell;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One version of a row: its cells in stored order, null for NULL, and the pieces that hold them, head first. */
record RowState(Cell[] cells, Segment segment, List<Piece> pieces) {
    static final byte[] NULL = new byte[0];

    Segment.Place head() {
        return pieces.get(0).place();
    }

    /** The number of columns stored. Later ones are NULL. */
    int end() {
        return pieces.get(pieces.size() - 1).end();
    }

    @Nullable
    Cell cell(int column) {
        return column < cells.length ? cells[column] : null;
    }

    byte[] stored(int column) {
        Cell cell = cell(column);
        return cell == null ? NULL : cell.stored();
    }

    @Nullable
    String text(Column column) {
        Cell cell = column.valueIn(cells);
        return cell == null ? null : cell.text(column.type());
    }

    Map<String, @Nullable String> image(List<Column> columns) {
        Map<String, @Nullable String> image = new LinkedHashMap<>();
        columns.forEach(column -> image.put(column.name(), text(column)));
        return image;
    }
}
