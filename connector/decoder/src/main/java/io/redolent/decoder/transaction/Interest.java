package io.redolent.decoder.transaction;

/** What the changes to a database object are wanted for. */
public enum Interest {
    /** Known, and not wanted. */
    NONE,
    CAPTURED,
    /** A catalog table, whose changes are DDL. */
    CATALOG,
    /** Not in the dictionary, perhaps because an open transaction is creating it. */
    UNKNOWN,
    /** The same, of a segment whose blocks show it to be an index. Only a loss has it. */
    UNKNOWN_INDEX
}
