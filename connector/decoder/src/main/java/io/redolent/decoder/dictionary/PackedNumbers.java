package io.redolent.decoder.dictionary;

import java.util.Arrays;

/** A few longs in as few bytes as they need: seven bits a byte, low bits first. Most catalog values take one. */
final class PackedNumbers {
    private static final int MAX_BYTES = 10;
    private static final int MORE = 0x80;

    private PackedNumbers() {}

    static byte[] pack(long[] numbers) {
        byte[] bytes = new byte[MAX_BYTES * numbers.length];
        int length = 0;
        for (long number : numbers) {
            // With the sign bit lowest, NULL and UNKNOWN, the two smallest longs, are short too.
            long rest = Long.rotateLeft(number, 1);
            for (; (rest & -MORE) != 0; rest >>>= 7) {
                bytes[length++] = (byte) (rest | MORE);
            }
            bytes[length++] = (byte) rest;
        }
        return Arrays.copyOf(bytes, length);
    }

    static long get(byte[] bytes, int index) {
        int at = 0;
        for (int skipped = 0; skipped < index; at++) {
            skipped += bytes[at] >= 0 ? 1 : 0;
        }
        long value = 0;
        int shift = 0;
        for (; bytes[at] < 0; at++, shift += 7) {
            value |= (long) (bytes[at] & (MORE - 1)) << shift;
        }
        return Long.rotateRight(value | (long) bytes[at] << shift, 1);
    }
}
