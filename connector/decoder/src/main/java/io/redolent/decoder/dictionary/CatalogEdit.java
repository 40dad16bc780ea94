package io.redolent.decoder.dictionary;

import static java.util.Objects.requireNonNull;

import io.redolent.decoder.RedoException;
import io.redolent.decoder.row.RowChange;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One transaction's changes to the catalog, with each touched entry as it was before. */
final class CatalogEdit {
    private final Catalog catalog;
    private final CapturedTables captured;
    private final Map<Long, List<CatalogRow>> before = new TreeMap<>();

    CatalogEdit(Catalog catalog, CapturedTables captured) {
        this.catalog = catalog;
        this.captured = captured;
    }

    void apply(CatalogLayout layout, RowChange change) {
        long rowId = RowAddress.of(change.headBlock(), change.headSlot());
        if (change.kind() == RowChange.Kind.INSERT) {
            add(layout.read(change.after(), rowId, true));
            return;
        }
        CatalogRow old = layout.read(change.before(), rowId, false);
        CatalogRow updated = change.kind() == RowChange.Kind.UPDATE ? layout.read(change.after(), rowId, false) : null;
        if (updated != null && catalog.at(old.table(), rowId) == null && isNoChange(old, updated)) {
            return;
        }
        CatalogRow found = find(old);
        if (found != null) {
            touch(found.entry());
            if (updated == null) {
                catalog.remove(found);
            } else {
                touch(found.updatedBy(updated).entry());
                catalog.replace(found, found.updatedBy(updated));
            }
        } else if (updated != null
                && old.table() == CatalogTable.OBJ
                && !old.agreesWith(updated, List.of(Field.TYPE))) {
            adopt(old.updatedBy(updated));
        }
    }

    /** Ends the edit, and returns the entries that really changed, as they were. */
    Map<Long, List<CatalogRow>> finish() {
        Map<Long, List<CatalogRow>> changed = new TreeMap<>();
        for (Map.Entry<Long, List<CatalogRow>> touched : before.entrySet()) {
            catalog.prune(touched.getKey());
            Continuity.carry(catalog, touched.getValue());
            if (!new HashSet<>(touched.getValue()).equals(new HashSet<>(catalog.entry(touched.getKey())))) {
                changed.put(touched.getKey(), touched.getValue());
            }
        }
        return changed;
    }

    /** A dropped view or synonym that others depend on leaves its row of OBJ$, and a new table of its name takes it over. */
    private void adopt(CatalogRow object) {
        if (object.tells(Field.OBJ) && object.tells(Field.OWNER) && object.tells(Field.NAME)) {
            add(object);
        } else if (object.isObjectOfType(Codes.TABLE)) {
            throw mismatch(CatalogTable.OBJ, "into that of a table whose name redo does not give");
        }
    }

    private void add(CatalogRow row) {
        CatalogRow replaced = catalog.at(row.table(), row.rowId());
        if (replaced != null) {
            touch(replaced.entry());
        }
        if (catalog.lacksRowIds()
                && catalog.rows(row.table(), row.id()).stream()
                        .anyMatch(old -> old.rowId() == CatalogRow.UNKNOWN
                                && old.agreesWith(row, row.table().key()))) {
            throw mismatch(row.table(), "by inserting one that the dictionary already has");
        }
        touch(row.entry());
        catalog.add(row);
    }

    private void touch(long entry) {
        if (!before.containsKey(entry)) {
            before.put(entry, List.copyOf(catalog.entry(entry)));
        }
    }

    private static boolean isNoChange(CatalogRow old, CatalogRow updated) {
        return old.updatedBy(updated).equals(old);
    }

    /** Null for a row that the dictionary does not keep, such as a view's. */
    private @Nullable CatalogRow find(CatalogRow old) {
        CatalogTable table = old.table();
        CatalogRow found = catalog.at(table, old.rowId());
        if (found != null) {
            if (!found.agreesWith(old, table.key())) {
                throw mismatch(table, "that the dictionary has with another key");
            }
            return found;
        }
        if (old.hasValue(table.key().get(0))) {
            return findByKey(old);
        }
        if (catalog.lacksRowIds()) {
            throw new RedoException("DDL changed a row of SYS." + table.oracleName() + " without logging its key, and"
                    + " this kind of dictionary has no ROWIDs to find it by. Start from an extract instead:"
                    + " config-examples/dictionary-extract.sql.");
        }
        return null;
    }

    /** By key; where redo gives only a part of it, by the other old values too. */
    private @Nullable CatalogRow findByKey(CatalogRow old) {
        CatalogTable table = old.table();
        boolean wholeKey = table.key().stream().allMatch(old::tells);
        List<CatalogRow> matches = catalog.rows(table, old.id()).stream()
                .filter(row -> row.rowId() == CatalogRow.UNKNOWN)
                .filter(row -> row.agreesWith(old, wholeKey ? table.key() : table.fields()))
                .toList();
        if (matches.size() > 1) {
            throw mismatch(table, "that cannot be told from others without a ROWID");
        }
        boolean essential = table == CatalogTable.OBJ || table == CatalogTable.TAB || table == CatalogTable.COL;
        if (matches.isEmpty() && essential && captured.get(old.id()) != null) {
            throw mismatch(
                    table,
                    "for table " + requireNonNull(captured.get(old.id())).table() + " that the dictionary lacks");
        }
        return matches.isEmpty() ? null : matches.get(0);
    }

    private static RedoException mismatch(CatalogTable table, String which) {
        return new RedoException("DDL changed a row of SYS." + table.oracleName() + " " + which
                + ", so the dictionary does not match these logs. Start from a new extract:"
                + " config-examples/dictionary-extract.sql.");
    }
}
