package io.redolent.simulator;

import java.util.EnumSet;
import java.util.Set;

/**
 * Something that a production database writes beyond plain rows. The database chooses the physical ones by chance, in
 * scripts too. {@link Workload} adds the tables and statements of the others.
 */
public enum Shape {
    /** Physical: index changes, block cleanout, space management, recursive transactions, invalid records. */
    NOISE,
    /** Physical: an update moves a row piece to another block, or back. */
    MIGRATION,
    /** Physical: an undo record that would fit in a block of its own is split as well. Larger ones always are. */
    MULTI_BLOCK_UNDO,
    /** Physical: an update of adjacent columns packs them in one field. */
    KDOM2,
    ROLLBACK,
    /** Savepoints and failed statements. */
    SAVEPOINTS,
    ARRAYS,
    KEY_UPDATES,
    /** Tables that log only their keys, so that updates have partial images. */
    KEY_LOGGING,
    /** Tables that have a unique key only, or no key. */
    NO_PRIMARY_KEY,
    /** The scalar types that every version has. */
    SCALAR_TYPES,
    /** Values from the whole range of each type, regions and control characters. */
    EXTREME_VALUES,
    /** BOOLEAN, ROWID, UROWID and TIMESTAMP WITH LOCAL TIME ZONE. */
    RARE_TYPES,
    /** A table of 300 columns and one of 1,100. */
    WIDE_ROWS,
    /** Rows larger than a block, and a LONG. */
    SPLIT_VALUES,
    TRAILING_NULLS,
    ROW_DEPENDENCIES,
    CLUSTERS,
    /** Partitions, subpartitions and rows that move between them. */
    PARTITIONS,
    LOCKS,
    EQUAL_COMMIT_SCNS,
    /** Transactions whose redo, commit and undo are one record. */
    PRIVATE_REDO,
    /** Index-organised tables, one with an overflow segment. */
    INDEX_ORGANISED,
    COMPRESSION,
    DIRECT_PATH,
    BASIC_FILE_LOBS,
    SECURE_FILE_LOBS,
    /** JSON, VECTOR and extended VARCHAR2. */
    LOB_BACKED_TYPES,
    /** Piecewise LOB writes, after which redo does not hold the whole value. */
    PARTIAL_LOB_WRITES,
    /** In a PDB: changes in the root, to an object with a captured table's ids. */
    OTHER_CONTAINERS,
    /** Every kind of DDL. It is in neither set below, since {@link Replay} then needs {@link Ddl#events()} too. */
    DDL;

    /** Every shape that gives complete images, so that a consumer with no connection can take it. */
    public static Set<Shape> withCompleteImages() {
        return EnumSet.complementOf(EnumSet.of(
                DDL,
                KEY_LOGGING,
                SPLIT_VALUES,
                BASIC_FILE_LOBS,
                SECURE_FILE_LOBS,
                LOB_BACKED_TYPES,
                PARTIAL_LOB_WRITES));
    }

    public static Set<Shape> all() {
        return EnumSet.complementOf(EnumSet.of(DDL));
    }
}
