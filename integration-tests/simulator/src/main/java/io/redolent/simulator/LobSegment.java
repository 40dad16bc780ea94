package io.redolent.simulator;

/** Where a LOB column's pages are, and the index of them. */
record LobSegment(Segment pages, Segment index) {
    LobSegment(Space space) {
        this(unmoved(space), unmoved(space));
    }

    private static Segment unmoved(Space space) {
        int id = space.nextObjectId();
        return new Segment(space, id, id);
    }
}
