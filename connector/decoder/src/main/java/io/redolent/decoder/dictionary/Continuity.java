package io.redolent.decoder.dictionary;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Carries across DDL what Oracle's catalog forgets: which column is which, and which old rows are still readable. */
final class Continuity {
    private Continuity() {}

    /** Sets our own fields in the entry that had these rows before a commit. */
    static void carry(Catalog catalog, List<CatalogRow> oldRows) {
        CatalogRow oldTable = Catalog.first(CatalogTable.TAB, oldRows);
        CatalogRow table = oldTable == null ? null : catalog.row(CatalogTable.TAB, oldTable.id());
        if (oldTable == null || table == null) {
            return;
        }
        List<CatalogRow> oldColumns =
                oldRows.stream().filter(row -> row.table() == CatalogTable.COL).toList();
        carryColumnIds(catalog, table, oldColumns, oldTable.number(Field.LAST_COLUMN_ID));
        CatalogRow oldObject = Catalog.first(CatalogTable.OBJ, oldRows);
        CatalogRow object = catalog.object(table.id());
        if (oldObject != null && object != null) {
            carryOldestVersion(catalog, oldObject, object, oldColumns);
        }
    }

    static int columnId(CatalogRow column) {
        return column.number(column.hasValue(Field.COLUMN_ID) ? Field.COLUMN_ID : Field.INTCOL);
    }

    private static void carryColumnIds(Catalog catalog, CatalogRow table, List<CatalogRow> oldColumns, int oldLast) {
        int last = Math.max(
                oldLast,
                oldColumns.stream().mapToInt(Continuity::columnId).max().orElse(0));
        int highest = 0;
        for (CatalogRow column : catalog.rows(CatalogTable.COL, table.id())) {
            CatalogRow old = formerSelf(column, oldColumns);
            int id = old == null ? Math.max(last + 1, column.number(Field.INTCOL)) : columnId(old);
            last = Math.max(last, id);
            highest = Math.max(highest, id);
            set(catalog, column, Field.COLUMN_ID, id == column.number(Field.INTCOL) ? CatalogRow.UNKNOWN : id);
        }
        set(catalog, table, Field.LAST_COLUMN_ID, last == highest ? CatalogRow.UNKNOWN : last);
    }

    /** No statement both renames a column and moves it, so its name or else its number tells which it was. */
    private static @Nullable CatalogRow formerSelf(CatalogRow column, List<CatalogRow> oldColumns) {
        CatalogRow sameNumber = null;
        for (CatalogRow old : oldColumns) {
            if (old.text().equals(column.text())) {
                return old;
            }
            boolean sameRow = old.rowId() == column.rowId() || old.rowId() == CatalogRow.UNKNOWN;
            if (sameRow && old.raw(Field.INTCOL) == column.raw(Field.INTCOL)) {
                sameNumber = old;
            }
        }
        return sameNumber;
    }

    /**
     * A transaction may stay open across DDL that only adds a column, so its rows carry an older version. They remain
     * readable until a stored column moves or changes type.
     */
    private static void carryOldestVersion(
            Catalog catalog, CatalogRow old, CatalogRow now, List<CatalogRow> oldColumns) {
        int oldest = old.number(old.hasValue(Field.OLDEST_VERSION) ? Field.OLDEST_VERSION : Field.SPARE2);
        boolean readable = oldest < now.number(Field.SPARE2)
                && stored(catalog.rows(CatalogTable.COL, now.id())).containsAll(stored(oldColumns));
        set(catalog, now, Field.OLDEST_VERSION, readable ? oldest : CatalogRow.UNKNOWN);
    }

    private static Set<List<Integer>> stored(List<CatalogRow> columns) {
        return columns.stream()
                .filter(row -> row.number(Field.SEGCOL) > 0)
                .map(row -> List.of(row.number(Field.SEGCOL), row.number(Field.TYPE), row.number(Field.CHARSETID)))
                .collect(Collectors.toSet());
    }

    private static void set(Catalog catalog, CatalogRow row, Field field, long value) {
        if (row.raw(field) != value) {
            catalog.replace(row, row.copy().set(field, value).build());
        }
    }
}
