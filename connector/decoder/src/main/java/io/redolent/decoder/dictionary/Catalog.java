package io.redolent.decoder.dictionary;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.IntIntHashMap;
import com.carrotsearch.hppc.IntObjectHashMap;
import com.carrotsearch.hppc.LongObjectHashMap;
import io.redolent.decoder.RedoException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The catalog rows of one container. They are grouped in entries, one for each object, user or tablespace, and indexed
 * so that no look-up or change depends on the catalog's size.
 */
final class Catalog {
    private final LongObjectHashMap<List<CatalogRow>> entries = new LongObjectHashMap<>();
    private final LongObjectHashMap<CatalogRow> byRowId = new LongObjectHashMap<>();
    private final IntObjectHashMap<List<CatalogRow>> partitions = new IntObjectHashMap<>();
    private final Map<String, List<CatalogRow>> objectsByName = new HashMap<>();
    private final IntIntHashMap segmentUses = new IntIntHashMap();
    private int rowsWithoutRowId;

    /** Adds a row, in place of any other at its ROWID. */
    void add(CatalogRow row) {
        if (!row.hasValue(row.table().fields().get(0))) {
            throw new RedoException("A row of SYS." + row.table().oracleName() + " lacks its "
                    + row.table().fields().get(0).columnName());
        }
        if (row.rowId() == CatalogRow.UNKNOWN) {
            rowsWithoutRowId++;
        } else {
            CatalogRow replaced = at(row.table(), row.rowId());
            if (replaced != null) {
                remove(replaced);
            }
            byRowId.put(rowKey(row.table(), row.rowId()), row);
        }
        if (!entries.containsKey(row.entry())) {
            entries.put(row.entry(), new ArrayList<>(1));
        }
        entries.get(row.entry()).add(row);
        index(row);
    }

    void remove(CatalogRow row) {
        List<CatalogRow> entry = entries.get(row.entry());
        entry.remove(row);
        if (entry.isEmpty()) {
            entries.remove(row.entry());
        }
        if (row.rowId() == CatalogRow.UNKNOWN) {
            rowsWithoutRowId--;
        } else {
            byRowId.remove(rowKey(row.table(), row.rowId()));
        }
        unindex(row);
    }

    /** Keeps the row's place in its entry: a checkpoint tells the order of a key's columns by nothing else. */
    void replace(CatalogRow old, CatalogRow now) {
        int place = entry(old.entry()).indexOf(old);
        remove(old);
        add(now);
        List<CatalogRow> entry = entries.get(now.entry());
        if (now.entry() == old.entry() && place < entry.size()) {
            entry.add(place, entry.remove(entry.size() - 1));
        }
    }

    void removeEntry(long entry) {
        for (CatalogRow row : List.copyOf(entry(entry))) {
            remove(row);
        }
    }

    /** Forgets an entry that belongs to no table: a view, a package, or an object that the source left out. */
    void prune(long entry) {
        if (entry != CatalogTable.OBJ.entry((int) entry)) {
            return;
        }
        CatalogRow object = object((int) entry);
        boolean kept = object == null
                ? entry(entry).stream().anyMatch(row -> row.table().isPartition())
                : Codes.KEPT_OBJECT_TYPES.contains(object.number(Field.TYPE));
        if (!kept) {
            removeEntry(entry);
        }
    }

    @Nullable
    CatalogRow at(CatalogTable table, long rowId) {
        return byRowId.get(rowKey(table, rowId));
    }

    boolean lacksRowIds() {
        return rowsWithoutRowId > 0;
    }

    /** The keys of all entries, in order. */
    long[] entries() {
        long[] keys = entries.keys().toArray();
        Arrays.sort(keys);
        return keys;
    }

    List<CatalogRow> entry(long entry) {
        return entries.getOrDefault(entry, List.of());
    }

    List<CatalogRow> rows(CatalogTable table, int id) {
        List<CatalogRow> rows = new ArrayList<>();
        for (CatalogRow row : entry(table.entry(id))) {
            if (row.table() == table) {
                rows.add(row);
            }
        }
        return rows;
    }

    @Nullable
    CatalogRow row(CatalogTable table, int id) {
        return first(table, entry(table.entry(id)));
    }

    static @Nullable CatalogRow first(CatalogTable table, List<CatalogRow> rows) {
        for (CatalogRow row : rows) {
            if (row.table() == table) {
                return row;
            }
        }
        return null;
    }

    @Nullable
    CatalogRow object(int objectId) {
        return row(CatalogTable.OBJ, objectId);
    }

    boolean hasObject(int objectId) {
        return entries.containsKey(CatalogTable.OBJ.entry(objectId));
    }

    boolean hasSegment(int dataObjectId) {
        return segmentUses.containsKey(dataObjectId);
    }

    List<CatalogRow> partitionsOf(int objectId) {
        return partitions.getOrDefault(objectId, List.of());
    }

    /** An owner's table of this name, and its index or LOB of this name with their partitions. */
    List<CatalogRow> named(int owner, String name) {
        List<CatalogRow> objects = new ArrayList<>();
        for (CatalogRow object : objectsByName.getOrDefault(name, List.of())) {
            if (object.number(Field.OWNER) == owner) {
                objects.add(object);
            }
        }
        return objects;
    }

    private void index(CatalogRow row) {
        if (row.table().isPartition()) {
            if (!partitions.containsKey(row.parent())) {
                partitions.put(row.parent(), new ArrayList<>());
            }
            partitions.get(row.parent()).add(row);
        }
        if (isFoundByName(row)) {
            objectsByName.putIfAbsent(row.text(), new ArrayList<>(1));
            requireNonNull(objectsByName.get(row.text())).add(row);
        }
        if (row.segment() != 0) {
            segmentUses.addTo(row.segment(), 1);
        }
    }

    private void unindex(CatalogRow row) {
        if (row.table().isPartition() && removeLeavesEmpty(partitions.get(row.parent()), row)) {
            partitions.remove(row.parent());
        }
        if (isFoundByName(row) && removeLeavesEmpty(requireNonNull(objectsByName.get(row.text())), row)) {
            objectsByName.remove(row.text());
        }
        if (row.segment() != 0 && segmentUses.addTo(row.segment(), -1) == 0) {
            segmentUses.remove(row.segment());
        }
    }

    private static boolean removeLeavesEmpty(List<CatalogRow> rows, CatalogRow row) {
        rows.remove(row);
        return rows.isEmpty();
    }

    private static boolean isFoundByName(CatalogRow row) {
        return row.table() == CatalogTable.OBJ
                && !row.isObjectOfType(Codes.TABLE_PARTITION)
                && !row.isObjectOfType(Codes.TABLE_SUBPARTITION);
    }

    /** The tables of one cluster share ROWIDs. */
    @SuppressWarnings("EnumOrdinal")
    private static long rowKey(CatalogTable table, long rowId) {
        return (long) table.ordinal() << 48 | rowId;
    }
}
