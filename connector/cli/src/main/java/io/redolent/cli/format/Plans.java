package io.redolent.cli.format;

import com.carrotsearch.hppc.IntObjectHashMap;
import io.redolent.decoder.dictionary.Table;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a format works out once for each version of a table. It keeps only the latest version's. */
public final class Plans<P> {
    private record Entry<P>(Table table, P plan) {}

    private final IntObjectHashMap<@Nullable Entry<P>> byObjectId = new IntObjectHashMap<>();
    private final Function<Table, P> planner;

    public Plans(Function<Table, P> planner) {
        this.planner = planner;
    }

    @SuppressWarnings("ReferenceEquality") // A table is the same instance until DDL changes it.
    public P of(Table table) {
        Entry<P> entry = byObjectId.get(table.objectId());
        if (entry == null || entry.table != table) {
            entry = new Entry<>(table, planner.apply(table));
            byObjectId.put(table.objectId(), entry);
        }
        return entry.plan;
    }
}
