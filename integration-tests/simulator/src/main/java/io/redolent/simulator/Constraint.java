package io.redolent.simulator;

import java.util.List;

/**
 * A key, a unique constraint or supplemental logging, as CDEF$ and CCOL$ have it.
 *
 * @param noLog columns of a log group that set it off but are not logged
 */
record Constraint(int id, String name, int type, int defer, List<DeclaredColumn> columns, List<DeclaredColumn> noLog) {
    static final int PRIMARY_KEY = 2;
    static final int UNIQUE = 3;
    static final int NOT_NULL = 7;
    static final int LOG_GROUP = 12;
    static final int LOG_PRIMARY_KEY = 14;
    static final int LOG_UNIQUE = 15;
    static final int LOG_FOREIGN_KEY = 16;
    static final int LOG_ALL = 17;

    static final int VALIDATED = 0x4;
    static final int ALWAYS = 0x40;
}
