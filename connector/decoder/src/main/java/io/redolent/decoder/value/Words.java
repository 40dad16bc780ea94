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

    /** The index of the first byte that does not start a well-formed UTF-8 character, or the end. */
    static int skipUtf8(byte[] bytes, int from, int end) {
        int at = skipAscii(bytes, from, end);
        while (at < end) {
            int lead = bytes[at] & 0xff;
            int length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
            if (lead < 0xc2 || lead > 0xf4 || length > end - at || !continues(bytes, at, length)) {
                return at;
            }
            at = skipAscii(bytes, at + length, end);
        }
        return at;
    }

    /** The second byte's range rules out overlong forms, surrogates and code points past the last. */
    private static boolean continues(byte[] bytes, int at, int length) {
        int lead = bytes[at] & 0xff;
        int second = bytes[at + 1] & 0xff;
        return second >= (lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80)
                && second <= (lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf)
                && (length < 3 || (bytes[at + 2] & 0xc0) == 0x80)
                && (length < 4 || (bytes[at + 3] & 0xc0) == 0x80);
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
