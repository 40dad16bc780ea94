package io.redolent.simulator;

import io.redolent.simulator.value.Cell;
import io.redolent.simulator.value.Type;
import org.jspecify.annotations.Nullable;

/** A column as the catalog has it, hidden ones included. It stays the same object through DDL. */
final class DeclaredColumn {
    /** With its bits of COL$.PROPERTY. */
    enum Kind {
        VISIBLE(0),
        INVISIBLE(1L << 34 | 0x20),
        VIRTUAL(0x1_0008),
        UNUSED(0x8020),
        GUARD(1L << 39 | 0x120),
        ARCHIVE_STATE(0x120),
        INDEX_EXPRESSION(0x1_0128);

        final long property;

        Kind(long property) {
            this.property = property;
        }
    }

    String name;
    Type type;
    Kind kind;
    boolean notNull;

    /** Its place in the stored row, from 0; -1 if it is not stored. */
    int segment;

    /** Tells a renamed column from a new one. */
    int identity;

    /** The CON# of its NOT NULL constraint, once it has had one. */
    int notNullConstraint;

    @Nullable
    Cell addedDefault;

    int guardBit = -1;

    /** The text of its default, or of a virtual column. */
    @Nullable
    String expression;

    DeclaredColumn(String name, Type type, Kind kind, int segment, int identity) {
        this.name = name;
        this.type = type;
        this.kind = kind;
        this.segment = segment;
        this.identity = identity;
    }
}
