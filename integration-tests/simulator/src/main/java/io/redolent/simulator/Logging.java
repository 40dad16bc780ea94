package io.redolent.simulator;

/** A table's supplemental logging. */
public enum Logging {
    /** An update logs only the columns that it sets. */
    MINIMAL,
    /** Also the key, or every column if there is no key. */
    KEY,
    ALL
}
