package io.redolent.simulator;

import io.redolent.simulator.value.Cell;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The names and bounds of a table's partitions, whose segments the table lists in the same order. */
final class Partitions {
    /** A range partition takes the values from {@code low} to below {@code high} that no earlier one takes. */
    record Partition(String name, long low, long high) {}

    final List<Partition> list = new ArrayList<>();

    /** The object ids of the partitions that hold subpartitions. */
    final List<Integer> composites = new ArrayList<>();

    private final Table table;

    Partitions(Table table) {
        this.table = table;
        TableSpec spec = table.spec;
        for (int i = 0; i < table.partitions.size(); i++) {
            long high = spec.bounds.isEmpty() ? Long.MAX_VALUE : spec.bounds.get(i);
            list.add(new Partition((spec.subpartitions > 0 ? "SP" : "P") + i, Long.MIN_VALUE, high));
        }
        for (int i = 0; spec.subpartitions > 0 && i < spec.partitions; i++) {
            composites.add(table.database.space.nextObjectId());
        }
    }

    int indexOf(String name) {
        return IntStream.range(0, list.size())
                .filter(i -> list.get(i).name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(table + " has no partition " + name));
    }

    void add(int index, Partition partition) {
        list.add(index, partition);
        table.partitions.add(index, table.database.space.newSegment());
    }

    void remove(int index) {
        list.remove(index);
        table.partitions.remove(index);
    }

    /** The segment of a range table for this value. A missing interval partition is made on the way. */
    Segment inRange(@Nullable Cell cell) {
        long value = cell == null ? Long.MAX_VALUE - 1 : ((Number) cell.value()).longValue();
        int index = 0;
        while (index < list.size() && value >= list.get(index).high()) {
            index++;
        }
        if (index == list.size() || value < list.get(index).low()) {
            long interval = table.spec.interval;
            if (interval == 0) {
                throw new IllegalArgumentException(table + " has no partition for " + value);
            }
            long low = value - Math.floorMod(value - Collections.max(table.spec.bounds), interval);
            add(index, new Partition("SYS_P" + low, low, low + interval));
            DdlTransaction.recursive(table);
        }
        return table.partitions.get(index);
    }
}
