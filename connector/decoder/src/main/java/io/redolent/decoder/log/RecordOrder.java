package io.redolent.decoder.log;

import java.util.Arrays;

/** The records of one LWN as pairs of sort key and offset. Sorting is stable, so file order breaks ties. */
final class RecordOrder {
    private long[] keys = new long[256];
    private int[] offsets = new int[256];
    private long[] spareKeys = new long[0];
    private int[] spareOffsets = new int[0];
    private int count;

    void clear() {
        count = 0;
    }

    void add(long key, int offset) {
        if (count == keys.length) {
            keys = Arrays.copyOf(keys, 2 * count);
            offsets = Arrays.copyOf(offsets, 2 * count);
        }
        keys[count] = key;
        offsets[count++] = offset;
    }

    int count() {
        return count;
    }

    long key(int index) {
        return keys[index];
    }

    int offset(int index) {
        return offsets[index];
    }

    /** Merges the runs that are already in order: mostly there is one, or one for each strand. */
    void sort() {
        while (endOfRun(0) < count) {
            if (spareKeys.length < count) {
                spareKeys = new long[keys.length];
                spareOffsets = new int[keys.length];
            }
            int start = 0;
            while (start < count) {
                int middle = endOfRun(start);
                int end = endOfRun(middle);
                merge(start, middle, end);
                start = end;
            }
            swapWithSpares();
        }
    }

    private int endOfRun(int start) {
        int end = Math.min(start + 1, count);
        while (end < count && keys[end - 1] <= keys[end]) {
            end++;
        }
        return end;
    }

    private void merge(int start, int middle, int end) {
        int left = start;
        int right = middle;
        for (int to = start; to < end; to++) {
            int from = right == end || (left < middle && keys[left] <= keys[right]) ? left++ : right++;
            spareKeys[to] = keys[from];
            spareOffsets[to] = offsets[from];
        }
    }

    private void swapWithSpares() {
        long[] mergedKeys = spareKeys;
        int[] mergedOffsets = spareOffsets;
        spareKeys = keys;
        spareOffsets = offsets;
        keys = mergedKeys;
        offsets = mergedOffsets;
    }
}
