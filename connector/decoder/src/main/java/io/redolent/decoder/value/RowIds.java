package io.redolent.decoder.value;

import java.nio.ByteBuffer;
import java.util.Base64;

/**
 * ROWID and UROWID as Oracle prints them.
 *
 * <pre>
 * ROWID            data object id (4), block address (4: 10 bits of file, 22 of block), slot (2)
 * physical UROWID  01, data object id (4), file (2), block (4), slot (2)
 * logical UROWID   any other first byte; printed as * and the base 64 of the rest
 * </pre>
 */
public final class RowIds {
    private static final String DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    private static final int BLOCK_BITS = 22;
    private static final int PHYSICAL = 1;
    private static final byte LOGICAL = 2;

    private RowIds() {}

    /** Appends the 18 characters of a row's address. */
    public static void append(int dataObjectId, int blockAddress, int slot, Utf8Buffer out) {
        appendParts(dataObjectId, blockAddress >>> BLOCK_BITS, blockAddress & ((1 << BLOCK_BITS) - 1), slot, out);
    }

    /** The stored bytes of a ROWID's 18 characters. */
    public static byte[] parse(String text) {
        return ByteBuffer.allocate(10)
                .putInt(digits(text, 0, 6))
                .putInt(digits(text, 6, 9) << BLOCK_BITS | digits(text, 9, 15))
                .putShort((short) digits(text, 15, 18))
                .array();
    }

    /** The stored bytes of a UROWID's text. */
    public static byte[] parseUniversal(String text) {
        if (text.startsWith("*")) {
            byte[] rest = Base64.getDecoder().decode(text.substring(1));
            return ByteBuffer.allocate(1 + rest.length).put(LOGICAL).put(rest).array();
        }
        return ByteBuffer.allocate(13)
                .put((byte) PHYSICAL)
                .putInt(digits(text, 0, 6))
                .putShort((short) digits(text, 6, 9))
                .putInt(digits(text, 9, 15))
                .putShort((short) digits(text, 15, 18))
                .array();
    }

    private static int digits(String text, int from, int to) {
        return text.substring(from, to).chars().reduce(0, (sum, digit) -> sum << 6 | DIGITS.indexOf(digit));
    }

    static void appendRowId(byte[] bytes, int offset, int length, Utf8Buffer out) {
        if (length != 10) {
            throw Malformed.length(DataType.ROWID, length);
        }
        append(BigEndian.i32(bytes, offset), BigEndian.i32(bytes, offset + 4), BigEndian.u16(bytes, offset + 8), out);
    }

    static void appendUniversal(byte[] bytes, int offset, int length, Utf8Buffer out) {
        if (length < 2 || (bytes[offset] == PHYSICAL && length != 13)) {
            throw Malformed.length(DataType.UROWID, length);
        }
        if (bytes[offset] != PHYSICAL) {
            appendLogical(bytes, offset + 1, offset + length, out);
            return;
        }
        appendParts(
                BigEndian.i32(bytes, offset + 1),
                BigEndian.u16(bytes, offset + 5),
                BigEndian.i32(bytes, offset + 7),
                BigEndian.u16(bytes, offset + 11),
                out);
    }

    private static void appendLogical(byte[] bytes, int from, int end, Utf8Buffer out) {
        out.append('*');
        for (int at = from; at < end; at += 3) {
            int count = Math.min(3, end - at);
            int group = 0;
            for (int i = 0; i < count; i++) {
                group = group << 8 | (bytes[at + i] & 0xff);
            }
            appendDigits(group << (6 - 2 * count), count + 1, out);
        }
    }

    private static void appendParts(int dataObjectId, int file, int block, int slot, Utf8Buffer out) {
        appendDigits(dataObjectId, 6, out);
        appendDigits(file, 3, out);
        appendDigits(block, 6, out);
        appendDigits(slot, 3, out);
    }

    private static void appendDigits(int value, int digits, Utf8Buffer out) {
        for (int shift = 6 * (digits - 1); shift >= 0; shift -= 6) {
            out.append(DIGITS.charAt((value >>> shift) & 0x3f));
        }
    }
}
