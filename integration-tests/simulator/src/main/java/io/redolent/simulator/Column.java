package io.redolent.simulator;

import io.redolent.simulator.value.Cell;
import io.redolent.simulator.value.Type;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** {@code segment} is the column's place in the stored row, from 0. */
public record Column(
        String name,
        Type type,
        boolean notNull,
        int segment,
        @Nullable AddedDefault addedDefault) {

    /**
     * What older rows hold, with no change to them, in a column that was added with a default.
     *
     * @param guardSegment the place of the column whose bit says that the row has its own value; -1 if NOT NULL
     */
    public record AddedDefault(Cell value, int guardSegment, int guardBit) {}

    Column(String name, Type type, boolean notNull, int segment) {
        this(name, type, notNull, segment, null);
    }

    /** Whether the row with these cells reads as the added default. */
    boolean takesDefault(Cell[] cells) {
        if (addedDefault == null || at(cells, segment) != null) {
            return false;
        }
        Cell guard = at(cells, addedDefault.guardSegment());
        return guard == null || !BitSet.valueOf(guard.stored()).get(addedDefault.guardBit());
    }

    @Nullable
    Cell valueIn(Cell[] cells) {
        return addedDefault != null && takesDefault(cells) ? addedDefault.value() : at(cells, segment);
    }

    private static @Nullable Cell at(Cell[] cells, int place) {
        return place >= 0 && place < cells.length ? cells[place] : null;
    }
}
