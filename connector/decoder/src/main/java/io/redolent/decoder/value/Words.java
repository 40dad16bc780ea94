package io.redolent.decoder.value;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Scans text eight bytes at a time. */
final class Words {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private Words() {}

    /** The index of the first byte that is not ASCII, or the end. */
    static int skipAscii(byte[] bytes, int from, int end) {
        for (int at = from; at < end; at += Long.BYTES) {
            long found = word(bytes, at, end) & HIGH_BITS;
            if (found != 0) {
                return at + firstMarked(found);
            }
        }
        return end;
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
        for (int at = from; at < end; at += Long.BYTES) {
            long found = jsonEscapes(word(bytes, at, end));
            if (found != 0) {
                return at + firstMarked(found);
            }
        }
        return end;
    }

    /** Whether all bytes are ASCII that JSON takes as it is. */
    static boolean isPlainAscii(byte[] bytes, int from, int end) {
        long found = 0;
        for (int at = from; at < end; at += Long.BYTES) {
            long word = word(bytes, at, end);
            found |= word | jsonEscapes(word);
        }
        return (found & HIGH_BITS) == 0;
    }

    static boolean needsJsonEscape(byte b) {
        return (b & 0xe0) == 0 || b == '"' || b == '\\';
    }

    /** Eight bytes, with spaces in place of those from the end on. Lengths vary, so that takes no branch. */
    private static long word(byte[] bytes, int at, int end) {
        long word = 0;
        if (at <= bytes.length - Long.BYTES) {
            word = (long) WORDS.get(bytes, at);
        } else {
            for (int i = end - 1; i >= at; i--) {
                word = (word << Byte.SIZE) | (bytes[i] & 0xff);
            }
        }
        int surplus = Long.BYTES - (end - at);
        long wanted = -1L >>> (Byte.SIZE * (surplus & ~(surplus >> 31)));
        return (word & wanted) | ((ONES * ' ') & ~wanted);
    }

    private static int firstMarked(long marks) {
        return Long.numberOfTrailingZeros(marks) >>> 3;
    }

    private static long jsonEscapes(long word) {
        return below(word, ' ') | below(word ^ (ONES * '"'), 1) | below(word ^ (ONES * '\\'), 1);
    }

    /** Marks the first byte of the word that is below the limit, and maybe later ones. */
    private static long below(long word, int limit) {
        return (word - ONES * limit) & ~word & HIGH_BITS;
    }
}
