package io.redolent.converters;

/** What the connector tells a sink beyond Debezium's envelope. */
public final class SourceParameters {
    /**
     * On the row struct: the id of each field's column, in field order, with commas between. An id survives a
     * rename. It is not on the field, because Avro keeps one set of parameters for all fields of one named type.
     */
    public static final String COLUMN_IDS = "redolent.column.ids";

    /** On the row struct, followed by a field's name: the value that older rows got when the column was added. */
    public static final String COLUMN_FILL_PREFIX = "redolent.column.fill.";

    /** On the row struct: the table's object id, which changes when the table is created anew. */
    public static final String TABLE_ID = "redolent.table.id";

    /** On the row struct: PRIMARY, UNIQUE, CHOSEN or ALL_COLUMNS. */
    public static final String KEY_KIND = "redolent.key.kind";

    /** A record header: the names of the fields that redo does not tell. */
    public static final String MISSING_COLUMNS_HEADER = "__redolent.missing.columns";

    /** The same for the row before the change. */
    public static final String MISSING_BEFORE_HEADER = "__redolent.missing.before.columns";

    private SourceParameters() {}
}
