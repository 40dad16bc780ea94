package io.redolent.connector.offset;

/** The parts of one commit's output, in the order in which they are sent. Offsets store these names. */
public enum Phase {
    /** Schema changes and truncates. */
    SCHEMA,
    BEGIN,
    ROWS,
    /** Changes that had to wait for another row to give up their key. */
    LATE_ROWS,
    END
}
