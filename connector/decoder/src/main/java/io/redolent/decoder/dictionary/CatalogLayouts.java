package io.redolent.decoder.dictionary;

import com.carrotsearch.hppc.IntHashSet;
import com.carrotsearch.hppc.IntObjectHashMap;
import io.redolent.decoder.value.CharacterSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tables of SYS whose changes the dictionary wants: the catalog, and the table that carries an extract. */
final class CatalogLayouts {
    private final IntObjectHashMap<CatalogLayout> byObject = new IntObjectHashMap<>();
    private final IntHashSet segments = new IntHashSet();
    private final Set<CatalogTable> described = EnumSet.noneOf(CatalogTable.class);
    private final int extractTable;

    CatalogLayouts(Catalog catalog, CharacterSet characterSet) {
        for (CatalogTable table : CatalogTable.values()) {
            CatalogRow object = sysTable(catalog, table.oracleName());
            if (object == null || !table.isFollowed()) {
                continue;
            }
            Map<String, Integer> columns = new HashMap<>();
            for (CatalogRow column : catalog.rows(CatalogTable.COL, object.id())) {
                columns.put(column.text(), column.number(Field.SEGCOL));
            }
            if (!columns.isEmpty()) {
                byObject.put(object.id(), new CatalogLayout(table, columns, characterSet));
                segments.add(object.segment());
                described.add(table);
            }
        }
        segments.remove(0);
        CatalogRow extract = sysTable(catalog, ExtractReader.TABLE_NAME);
        extractTable = extract == null ? 0 : extract.id();
    }

    @Nullable
    CatalogLayout of(int objectId) {
        return byObject.get(objectId);
    }

    boolean wantsObject(int objectId) {
        return byObject.containsKey(objectId) || isExtractTable(objectId);
    }

    boolean wantsSegment(int dataObjectId) {
        return segments.contains(dataObjectId);
    }

    boolean isExtractTable(int objectId) {
        return objectId == extractTable && objectId != 0;
    }

    boolean canFollowDdl() {
        return described.containsAll(List.of(CatalogTable.OBJ, CatalogTable.TAB, CatalogTable.COL));
    }

    private static @Nullable CatalogRow sysTable(Catalog catalog, String name) {
        for (CatalogRow object : catalog.named(Codes.SYS, name)) {
            if (object.isObjectOfType(Codes.TABLE)) {
                return object;
            }
        }
        return null;
    }
}
