package io.redolent.decoder.dictionary;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.IntObjectHashMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The tables that a selection wants, by every object and segment that holds their data. */
final class CapturedTables {
    private final TableBuilder builder;
    private final Map<Integer, CapturedTable> tables = new TreeMap<>();
    private final IntObjectHashMap<CapturedTable> byObject = new IntObjectHashMap<>();
    /** The tables of a cluster share one segment. */
    private final IntObjectHashMap<List<CapturedTable>> bySegment = new IntObjectHashMap<>();

    private int withAssumedSegments;

    CapturedTables(Catalog catalog, DatabaseFacts facts, TableSelection selection) {
        builder = new TableBuilder(catalog, facts, selection);
        for (long entry : catalog.entries()) {
            if (entry == CatalogTable.OBJ.entry((int) entry)) {
                add(builder.build((int) entry));
            }
        }
    }

    Collection<CapturedTable> all() {
        return tables.values();
    }

    @Nullable
    CapturedTable get(int tableId) {
        return tables.get(tableId);
    }

    @Nullable
    CapturedTable ofObject(int objectId) {
        return byObject.get(objectId);
    }

    @Nullable
    CapturedTable ofSegment(int dataObjectId) {
        List<CapturedTable> holders = bySegment.get(dataObjectId);
        return holders == null ? null : holders.get(0);
    }

    /** Whether an earlier row of OBJ$ is that of a wanted table or partition which is no longer captured. */
    boolean hasLost(CatalogRow oldObject) {
        boolean holdsRows = oldObject.isObjectOfType(Codes.TABLE)
                || oldObject.isObjectOfType(Codes.TABLE_PARTITION)
                || oldObject.isObjectOfType(Codes.TABLE_SUBPARTITION);
        return holdsRows && builder.wants(oldObject) && !byObject.containsKey(oldObject.id());
    }

    boolean anySegmentsAssumed() {
        return withAssumedSegments > 0;
    }

    /** Builds these tables again, all at once, since they may have swapped parts. Returns them as they were. */
    Map<Integer, CapturedTable> rebuild(Set<Integer> tableIds) {
        Map<Integer, CapturedTable> before = new TreeMap<>();
        for (int id : tableIds) {
            CapturedTable old = tables.remove(id);
            if (old != null) {
                before.put(id, old);
                forget(old);
            }
        }
        for (int id : tableIds) {
            CapturedTable old = before.get(id);
            CapturedTable built = builder.build(id);
            boolean same = old != null && built != null && old.table().isSameAs(built.table());
            add(
                    same
                            ? new CapturedTable(
                                    requireNonNull(old).table(),
                                    requireNonNull(built).parts())
                            : built);
        }
        return before;
    }

    private void add(@Nullable CapturedTable table) {
        if (table == null) {
            return;
        }
        tables.put(table.table().objectId(), table);
        withAssumedSegments += table.parts().segmentsAssumed() ? 1 : 0;
        for (int object : table.parts().objects()) {
            byObject.put(object, table);
        }
        for (int segment : table.parts().segments()) {
            if (!bySegment.containsKey(segment)) {
                bySegment.put(segment, new ArrayList<>(1));
            }
            bySegment.get(segment).add(table);
        }
    }

    private void forget(CapturedTable table) {
        withAssumedSegments -= table.parts().segmentsAssumed() ? 1 : 0;
        for (int object : table.parts().objects()) {
            byObject.remove(object);
        }
        for (int segment : table.parts().segments()) {
            List<CapturedTable> holders = bySegment.get(segment);
            holders.remove(table);
            if (holders.isEmpty()) {
                bySegment.remove(segment);
            }
        }
    }
}
