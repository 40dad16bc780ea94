package io.redolent.converters.transforms;

import org.jspecify.annotations.Nullable;

/** Turns one field's values into what the target column stores unchanged, and stops at one that it would not. */
record ColumnWriter(ColumnDdl ddl, TargetTable table, SourceTable.Column source, TargetTable.Column target) {
    @Nullable
    Object exact(@Nullable Object connectValue) {
        return connectValue == null ? null : source.type().exact(connectValue);
    }

    @Nullable
    Object write(@Nullable Object connectValue) {
        Object exact = exact(connectValue);
        if (exact == null) {
            requireNullable();
            return null;
        }
        Object value = ddl.withoutNul(exact, source, target.inKey());
        Object fitted = target.type().fit(source.type(), value);
        if (fitted == null) {
            throw new Stop(
                    describe() + " is " + target.type().sql() + ", and cannot hold a value of " + source.name()
                            + " exactly",
                    ddl.change(table, target, source, value));
        }
        return fitted;
    }

    /** Also for a column that a partial row leaves out: an upsert checks the row that it would insert. */
    void requireNullable() {
        if (!target.nullable()) {
            throw new Stop(
                    describe() + " is NOT NULL, but a record has no value for it",
                    ddl.change(table, target, source, null));
        }
    }

    private String describe() {
        return "Column " + target.name() + " of table " + table.name();
    }
}
