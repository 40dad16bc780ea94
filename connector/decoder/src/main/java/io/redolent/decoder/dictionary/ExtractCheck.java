package io.redolent.decoder.dictionary;

import static java.util.Objects.requireNonNull;

import io.redolent.decoder.RedoException;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Checks the dictionary, as DDL has brought it here, against a later extract. */
final class ExtractCheck {
    private ExtractCheck() {}

    /** Keys are left out: sources differ in what they tell of them. So are owners that the dictionary never had. */
    static void compare(Dictionary tracked, Dictionary extract) {
        extract.select(tracked.selection());
        Set<Integer> tableIds = new TreeSet<>();
        for (Table table : tracked.capturedTables()) {
            CatalogRow owner = extract.catalog().row(CatalogTable.USER, ownerOf(table, tracked));
            // Oracle's own build does not mark the schemas that Oracle maintains.
            if (owner == null || !owner.hasAny(Field.SPARE1, Codes.USER_ORACLE_MAINTAINED)) {
                tableIds.add(table.objectId());
            }
        }
        for (Table table : extract.capturedTables()) {
            if (tracked.catalog().row(CatalogTable.USER, ownerOf(table, extract)) != null) {
                tableIds.add(table.objectId());
            }
        }
        for (int id : tableIds) {
            Table known = tracked.tableOfObject(id);
            Table extracted = extract.tableOfObject(id);
            if (tracked.isUnchangedSince(CatalogTable.OBJ.entry(id), extract.validAt())
                    && !describe(known).equals(describe(extracted))) {
                throw new RedoException("The dictionary extract of SCN " + extract.validAt() + " has "
                        + describe(extracted) + " where following DDL gave " + describe(known)
                        + ". Changes before it may have been decoded wrongly. Start again from that extract,"
                        + " and reload the table.");
            }
        }
    }

    private static int ownerOf(Table table, Dictionary dictionary) {
        return requireNonNull(dictionary.catalog().object(table.objectId())).number(Field.OWNER);
    }

    private static String describe(@Nullable Table table) {
        if (table == null) {
            return "no table";
        }
        return table.columns().stream()
                .map(column -> column.segmentColumn() + " " + column.name() + " "
                        + column.type().dataType())
                .collect(Collectors.joining(", ", table + " (", ")"));
    }
}
