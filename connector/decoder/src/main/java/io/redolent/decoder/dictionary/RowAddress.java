package io.redolent.decoder.dictionary;

import io.redolent.decoder.value.RowIds;
import io.redolent.decoder.value.Utf8Buffer;

/** A catalog row's ROWID as one number: the block address, then the slot. Each catalog table has one segment. */
final class RowAddress {
    private static final String DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    private static final int BLOCK_BITS = 22;

    private RowAddress() {}

    static long of(int blockAddress, int slot) {
        return Integer.toUnsignedLong(blockAddress) << Short.SIZE | slot;
    }

    /** In a bigfile tablespace the file is 0 and the block takes all 32 bits. */
    static long parse(String rowId) {
        if (rowId.length() != 18) {
            throw new IllegalArgumentException("a ROWID does not have 18 characters");
        }
        return of(digits(rowId, 6, 9) << BLOCK_BITS | digits(rowId, 9, 15), digits(rowId, 15, 18) & 0xffff);
    }

    static String format(long address) {
        Utf8Buffer text = new Utf8Buffer(32);
        RowIds.append(0, (int) (address >>> Short.SIZE), (int) address & 0xffff, text);
        return text.toString();
    }

    private static int digits(String rowId, int from, int to) {
        int value = 0;
        for (int at = from; at < to; at++) {
            int digit = DIGITS.indexOf(rowId.charAt(at));
            if (digit < 0) {
                throw new IllegalArgumentException("a ROWID has a character that is not a base-64 digit");
            }
            value = value << 6 | digit;
        }
        return value;
    }
}
