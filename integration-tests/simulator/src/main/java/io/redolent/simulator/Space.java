package io.redolent.simulator;

import java.nio.ByteBuffer;

/** Hands out object ids and data blocks. */
final class Space {
    static final int BLOCK_SIZE = 8192;

    private int lastObjectId = 73_000;
    private int lastLob;
    private int lastDba = 4 << 22 | 128;

    int nextObjectId() {
        return ++lastObjectId;
    }

    /** The first of that many adjacent blocks. */
    int nextBlocks(int count) {
        lastDba += count;
        return lastDba - count + 1;
    }

    byte[] nextLobId() {
        return ByteBuffer.allocate(10)
                .putInt(1)
                .putShort((short) 0)
                .putInt(++lastLob)
                .array();
    }

    /** A segment whose data object id differs from its object id, as it does after a move. */
    Segment newSegment() {
        return new Segment(this, nextObjectId(), nextObjectId());
    }
}
