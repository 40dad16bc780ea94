package io.redolent.decoder.transaction;

import java.util.Arrays;

/** The objects and segments whose changes a transaction keeps, so that their tables can be looked up at its commit. */
public final class TouchedObjects {
    private static final long SEGMENT = 1L << 32;
    private static final long[] NONE = {};

    private long[] keys = NONE;
    private int size;

    public int size() {
        return size;
    }

    public int id(int index) {
        return (int) keys[index];
    }

    /** Whether the id is a data object id. */
    public boolean isSegment(int index) {
        return keys[index] >= SEGMENT;
    }

    /** Negative if the transaction keeps no change to it. */
    public int indexOf(int id, boolean segment) {
        return Arrays.binarySearch(keys, 0, size, key(id, segment));
    }

    void add(int id, boolean segment) {
        int index = ~indexOf(id, segment);
        if (index < 0) {
            return;
        }
        if (size == keys.length) {
            keys = Arrays.copyOf(keys, Math.max(2, size * 2));
        }
        if (index < size) {
            System.arraycopy(keys, index, keys, index + 1, size - index);
        }
        keys[index] = key(id, segment);
        size++;
    }

    private static long key(int id, boolean segment) {
        return Integer.toUnsignedLong(id) | (segment ? SEGMENT : 0);
    }
}
