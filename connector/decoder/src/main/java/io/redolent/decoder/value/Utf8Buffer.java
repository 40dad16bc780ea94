package io.redolent.decoder.value;

import io.redolent.decoder.RedoException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A growing, reusable buffer of UTF-8 text. Not safe for several threads. */
public final class Utf8Buffer {
    private static final int MAX_SIZE = Integer.MAX_VALUE - 16;
    private static final byte[] HEX = "0123456789ABCDEF".getBytes(StandardCharsets.US_ASCII);
    private static final byte[] LOWER_HEX = "0123456789abcdef".getBytes(StandardCharsets.US_ASCII);
    private static final int STRETCH = 4096;
    private static final VarHandle SHORTS =
            MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);

    private byte[] array;
    private int size;

    public Utf8Buffer(int capacity) {
        array = new byte[capacity];
    }

    /** The text is the first {@link #size()} bytes. Appending may replace the array. */
    public byte[] array() {
        return array;
    }

    public int size() {
        return size;
    }

    /** Keeps only the first bytes. */
    public void truncate(int newSize) {
        size = newSize;
    }

    /** Appends one ASCII character. */
    public Utf8Buffer append(char ascii) {
        reserve(1)[size++] = (byte) ascii;
        return this;
    }

    public Utf8Buffer append(byte[] utf8) {
        return append(utf8, 0, utf8.length);
    }

    public Utf8Buffer append(byte[] utf8, int offset, int length) {
        System.arraycopy(utf8, offset, reserve(length), size, length);
        size += length;
        return this;
    }

    public Utf8Buffer append(String text) {
        return append(text, 0, text.length());
    }

    public Utf8Buffer append(String text, int from, int end) {
        for (int i = from; i < end; ) {
            // A stretch at a time, since room for the worst case would triple the memory that a LOB takes.
            int stretchEnd = i + Math.min(STRETCH, end - i);
            byte[] target = reserve(3L * (stretchEnd - i) + 1);
            int at = size;
            for (; i < stretchEnd; i++) {
                char c = text.charAt(i);
                if (c < 0x80) {
                    target[at++] = (byte) c;
                } else {
                    int codePoint = Character.isSurrogate(c) ? text.codePointAt(i) : c;
                    at = putBeyondAscii(target, at, codePoint);
                    i += Character.charCount(codePoint) - 1;
                }
            }
            size = at;
        }
        return this;
    }

    public Utf8Buffer appendDecimal(long value) {
        if (value < 0) {
            append('-');
        }
        int digits = 1;
        for (long rest = value / 10; rest != 0; rest /= 10) {
            digits++;
        }
        return appendDigits(value, digits);
    }

    /** Appends the last digits of a number, with leading zeros and no sign. */
    public Utf8Buffer appendDigits(long value, int digits) {
        byte[] target = reserve(digits);
        int at = size + digits;
        long rest = value;
        for (; at - size >= 2; rest /= 100) {
            at -= 2;
            putPair(target, at, (int) Math.abs(rest % 100));
        }
        if (at > size) {
            target[size] = (byte) ('0' + Math.abs(rest % 10));
        }
        size += digits;
        return this;
    }

    /** Appends bytes as upper-case hex. */
    public Utf8Buffer appendHex(byte[] bytes, int offset, int length) {
        return appendHex(HEX, bytes, offset, length);
    }

    public Utf8Buffer appendLowerHex(byte[] bytes, int offset, int length) {
        return appendHex(LOWER_HEX, bytes, offset, length);
    }

    /** Appends the last digits of a number, with leading zeros. */
    public Utf8Buffer appendLowerHex(long value, int digits) {
        byte[] target = reserve(digits);
        long rest = value;
        for (int at = size + digits - 1; at >= size; at--, rest >>>= 4) {
            target[at] = LOWER_HEX[(int) rest & 0xf];
        }
        size += digits;
        return this;
    }

    private Utf8Buffer appendHex(byte[] alphabet, byte[] bytes, int offset, int length) {
        byte[] target = reserve(2L * length);
        int at = size;
        for (int i = offset; i < offset + length; i++) {
            target[at++] = alphabet[(bytes[i] >> 4) & 0xf];
            target[at++] = alphabet[bytes[i] & 0xf];
        }
        size = at;
        return this;
    }

    void appendFloat(float value) {
        append(Float.toString(value));
    }

    void appendDouble(double value) {
        append(Double.toString(value));
    }

    private static int putBeyondAscii(byte[] target, int start, int codePoint) {
        int at = start;
        if (codePoint < 0x800) {
            target[at++] = (byte) (0xc0 | (codePoint >> 6));
        } else {
            if (codePoint < 0x10000) {
                target[at++] = (byte) (0xe0 | (codePoint >> 12));
            } else {
                target[at++] = (byte) (0xf0 | (codePoint >> 18));
                target[at++] = (byte) (0x80 | ((codePoint >> 12) & 0x3f));
            }
            target[at++] = (byte) (0x80 | ((codePoint >> 6) & 0x3f));
        }
        target[at++] = (byte) (0x80 | (codePoint & 0x3f));
        return at;
    }

    /** Makes room for a decoder that writes into the array itself, and then calls {@link #extendTo}. */
    byte[] reserve(long more) {
        if (more > array.length - size) {
            grow(size + more);
        }
        return array;
    }

    void extendTo(int end) {
        size = end;
    }

    /** Writes a number from 0 to 99 as two digits. */
    static void putPair(byte[] target, int at, int value) {
        SHORTS.set(target, at, (short) pair(value));
    }

    /** Writes a number from 0 to 99 with no leading zero, and returns its end. There must be room for two bytes. */
    static int putOneOrTwoDigits(byte[] target, int at, int value) {
        int unused = (value - 10) >>> 31;
        SHORTS.set(target, at, (short) (pair(value) >> (Byte.SIZE * unused)));
        return at + 2 - unused;
    }

    private static int pair(int value) {
        int tens = (value * 103) >> 10; // value / 10, below 100
        return ('0' + tens) | (('0' + value - 10 * tens) << Byte.SIZE);
    }

    private void grow(long needed) {
        if (needed > MAX_SIZE) {
            throw new RedoException("The text of one change would exceed the limit of 2 GB");
        }
        array = Arrays.copyOf(array, (int) Math.min(MAX_SIZE, Math.max(needed + 64, array.length * 3L / 2)));
    }

    @Override
    public String toString() {
        return new String(array, 0, size, StandardCharsets.UTF_8);
    }
}
