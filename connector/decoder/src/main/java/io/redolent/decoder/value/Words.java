package io.redolent.decoder.value;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Scans text eight bytes at a time. */
final class Words {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private Words() {}

    /** The index of the first byte that is not ASCII, or the end. */
    static int skipAscii(byte[] bytes, int from, int end) {
        int at = from;
        while (at + Long.BYTES <= end && ((long) WORDS.get(bytes, at) & HIGH_BITS) == 0) {
            at += Long.BYTES;
        }
        while (at < end && bytes[at] >= 0) {
            at++;
        }
        return at;
    }

    /** The index of the first quote, backslash or control character, or the end. */
    static int skipPlainJson(byte[] bytes, int from, int end) {
        int at = from;
        for (; at + Long.BYTES <= end; at += Long.BYTES) {
            long word = (long) WORDS.get(bytes, at);
            if ((below(word, ' ') | below(word ^ (ONES * '"'), 1) | below(word ^ (ONES * '\\'), 1)) != 0) {
                break;
            }
        }
        while (at < end && !needsJsonEscape(bytes[at])) {
            at++;
        }
        return at;
    }

    static boolean needsJsonEscape(byte b) {
        return (b & 0xe0) == 0 || b == '"' || b == '\\';
    }

    /** Not zero if any byte of the word is below the limit. */
    private static long below(long word, int limit) {
        return (word - ONES * limit) & ~word & HIGH_BITS;
    }
}
