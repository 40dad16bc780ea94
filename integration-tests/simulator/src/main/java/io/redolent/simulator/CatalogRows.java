package io.redolent.simulator;

import io.redolent.simulator.value.Type;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Inserts the catalog rows that describe one table. */
final class CatalogRows {
    private static final int INDEX = 1;
    private static final int TABLE = 2;
    private static final int TABLE_PARTITION = 19;
    private static final int LOB = 21;
    private static final int TABLE_SUBPARTITION = 34;

    private final Catalog catalog;
    private final @Nullable Transaction transaction;
    private final Table table;
    private final TableSpec spec;
    private final int id;
    private final int tablespace;

    CatalogRows(Catalog catalog, @Nullable Transaction transaction, Table table) {
        this.catalog = catalog;
        this.transaction = transaction;
        this.table = table;
        this.spec = table.spec;
        this.id = table.objectId();
        this.tablespace = table.owner().equals("SYS") ? 0 : Catalog.USERS_TABLESPACE;
    }

    void insertAll() {
        boolean hasSegment = table.partitions.isEmpty() && !spec.indexOrganised;
        Integer dataObjectId = hasSegment ? table.segment.dataObjectId : null;
        object(id, dataObjectId, table.name(), null, TABLE);
        tab(id, dataObjectId, table.overflow == null ? null : table.overflow.objectId, property());
        for (int i = 0; i < table.columns().size(); i++) {
            column(table.columns().get(i), i + 1);
        }
        partitions();
        if (table.overflow != null) {
            object(table.overflow.objectId, table.overflow.dataObjectId, "SYS_IOT_OVER_" + id, null, TABLE);
            tab(table.overflow.objectId, table.overflow.dataObjectId, id, 0x200);
        }
        if (table.index != null) {
            key(table.index);
        }
        if (spec.logging != Logging.MINIMAL) {
            constraint(spec.logging == Logging.ALL ? 17 : 14, List.of());
        }
    }

    /** A column's rows; {@code number} is both its COL# and its INTCOL#. */
    void column(Column column, int number) {
        Type type = column.type();
        boolean extended = type.isLob() && (type.code() == 1 || type.code() == 23);
        insert(
                "COL$",
                "OBJ# COL# SEGCOL# SEGCOLLENGTH OFFSET NAME TYPE# LENGTH FIXEDSTORAGE PRECISION# SCALE NULL$ INTCOL# PROPERTY CHARSETID CHARSETFORM SPARE3",
                id,
                number,
                column.segment() + 1,
                type.length(),
                0,
                column.name(),
                type.code(),
                type.length(),
                0,
                type.precision(),
                type.scale(),
                column.notNull() ? 1 : 0,
                number,
                (extended ? 0x80 : 0) | (spec.encryptedColumns.contains(column.name()) ? 0x400_0000 : 0),
                type.isText() ? table.database.encoder.characterSetOf(type).id() : 0,
                type.isText() ? (type.national() ? 2 : 1) : 0,
                type.isText() ? type.length() / (type.national() ? 2 : 1) : 0);
        LobSegment lob = table.lobs.get(column.name());
        if (lob != null && tablespace != 0) {
            lob(lob, number);
        }
    }

    private void lob(LobSegment lob, int number) {
        String suffix = "%010dC%05d$$".formatted(id, number);
        object(lob.pages().objectId, lob.pages().dataObjectId, "SYS_LOB" + suffix, null, LOB);
        object(lob.index().objectId, lob.index().dataObjectId, "SYS_IL" + suffix, null, INDEX);
        int property = (spec.lobsInRow ? 0x2 : 0) | (spec.basicFile ? 0 : 0x800);
        insert(
                "LOB$",
                "OBJ# COL# INTCOL# LOBJ# IND# TS# CHUNK FLAGS PROPERTY",
                id,
                number,
                number,
                lob.pages().objectId,
                lob.index().objectId,
                tablespace,
                1,
                0,
                property);
    }

    private long property() {
        return 0x2000_0000L
                | (table.partitions.isEmpty() ? 0 : 0x20)
                | (spec.indexOrganised ? 0x40 : 0)
                | (table.overflow == null ? 0 : 0x80)
                | (spec.clusterColumns > 0 ? 0x400 : 0)
                | (table.lobs.isEmpty() ? 0 : 0x4_0800);
    }

    private void tab(int object, @Nullable Integer dataObjectId, @Nullable Integer baseObject, long property) {
        int count = object == id ? table.columns().size() : 0;
        boolean clustered = spec.clusterColumns > 0;
        long flags =
                0x4000_0001L | (spec.rowDependencies ? 0x80_0000 : 0) | (table.partitions.isEmpty() ? 0 : 0x2_0000);
        insert(
                "TAB$",
                "OBJ# DATAOBJ# TS# FILE# BLOCK# BOBJ# TAB# COLS CLUCOLS FLAGS INTCOLS KERNELCOLS PROPERTY TRIGFLAG",
                object,
                dataObjectId,
                tablespace,
                0,
                0,
                clustered ? dataObjectId : baseObject,
                clustered ? spec.numberInCluster : null,
                count,
                clustered ? spec.clusterColumns : null,
                flags,
                count,
                count,
                property,
                0);
    }

    private void partitions() {
        int parent = 0;
        for (int i = 0; i < table.partitions.size(); i++) {
            Segment part = table.partitions.get(i);
            if (spec.subpartitions == 0) {
                object(part.objectId, part.dataObjectId, table.name(), "P" + i, TABLE_PARTITION);
                insert(
                        "TABPART$",
                        "OBJ# DATAOBJ# BO# PART# TS# FLAGS",
                        part.objectId,
                        part.dataObjectId,
                        id,
                        i + 1,
                        tablespace,
                        0);
                continue;
            }
            if (i % spec.subpartitions == 0) {
                parent = table.database.space.nextObjectId();
                object(parent, null, table.name(), "P" + i, TABLE_PARTITION);
                insert("TABCOMPART$", "OBJ# BO# PART# SUBPARTCNT FLAGS", parent, id, i + 1, spec.subpartitions, 0);
            }
            object(part.objectId, part.dataObjectId, table.name(), "SP" + i, TABLE_SUBPARTITION);
            insert(
                    "TABSUBPART$",
                    "OBJ# DATAOBJ# POBJ# SUBPART# FLAGS TS#",
                    part.objectId,
                    part.dataObjectId,
                    parent,
                    i + 1,
                    0,
                    tablespace);
        }
    }

    private void key(Segment index) {
        List<Column> key = table.key();
        String name = spec.indexOrganised ? "SYS_IOT_TOP_" + id : table.name() + "_KEY";
        object(index.objectId, index.dataObjectId, name, null, INDEX);
        insert(
                "IND$",
                "OBJ# DATAOBJ# TS# BO# COLS TYPE# FLAGS PROPERTY INTCOLS",
                index.objectId,
                index.dataObjectId,
                tablespace,
                id,
                key.size(),
                spec.indexOrganised ? 4 : 1,
                2,
                0x1001,
                key.size());
        for (int i = 0; i < key.size(); i++) {
            int number = table.columns().indexOf(key.get(i)) + 1;
            insert("ICOL$", "OBJ# BO# COL# POS# SEGCOL# INTCOL#", index.objectId, id, number, i + 1, 0, number);
        }
        constraint(spec.primaryKey ? 2 : 3, key);
    }

    private void constraint(int type, List<Column> columns) {
        int constraint = catalog.nextConstraint();
        int validated = 0x4;
        int always = 0x40;
        insert(
                "CDEF$",
                "CON# OBJ# COLS TYPE# ENABLED INTCOLS DEFER",
                constraint,
                id,
                columns.size(),
                type,
                1,
                columns.size(),
                columns.isEmpty() ? always : validated);
        for (int i = 0; i < columns.size(); i++) {
            int number = table.columns().indexOf(columns.get(i)) + 1;
            insert("CCOL$", "CON# OBJ# COL# POS# INTCOL# SPARE1", constraint, id, number, i + 1, number, 0);
        }
    }

    private void object(int object, @Nullable Integer dataObjectId, String name, @Nullable String subname, int type) {
        int owner = catalog.user(transaction, table.owner());
        LocalDateTime now = LocalDateTime.ofInstant(table.database.now(), ZoneOffset.UTC);
        insert(
                "OBJ$",
                "OBJ# DATAOBJ# OWNER# NAME NAMESPACE SUBNAME TYPE# CTIME MTIME STIME STATUS FLAGS SPARE1 SPARE2 SPARE3",
                object,
                dataObjectId,
                owner,
                name,
                type == INDEX ? 4 : 1,
                subname,
                type,
                now,
                now,
                now,
                1,
                0,
                6,
                type == INDEX ? 65_535 : table.objectVersion,
                owner);
    }

    private void insert(String tableName, String columns, @Nullable Object... values) {
        String[] names = columns.split(" ", -1);
        Object[] assignments = new Object[2 * names.length];
        for (int i = 0; i < names.length; i++) {
            assignments[2 * i] = names[i];
            assignments[2 * i + 1] = values[i];
        }
        catalog.insert(transaction, tableName, assignments);
    }
}
