package io.redolent.simulator;

import java.util.List;

/** A B-tree index. That of a key has its constraint's name. */
record Index(String name, Segment segment, List<DeclaredColumn> columns, boolean unique) {

    boolean isFunctionBased() {
        return columns.stream().anyMatch(column -> column.segment < 0);
    }

    Index moved(Space space) {
        return new Index(name, segment.renewed(space), columns, unique);
    }
}
