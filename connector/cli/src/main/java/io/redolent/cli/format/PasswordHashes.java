package io.redolent.cli.format;

/** Recognises password hashes where no dictionary says what a column is, so that they are never printed. */
public final class PasswordHashes {
    public static final String WITHHELD = "(password hash withheld)";

    private static final int USER_TABLE = 22;
    private static final int USER_CLUSTER = 10;
    private static final int OLD_HASH_LENGTH = 16;
    private static final int SHORTEST_VERIFIER = 32;

    private PasswordHashes() {}

    /**
     * A verifier such as {@code S:} and hex digits in any table, or 16 hex digits in {@code SYS.USER$}.
     *
     * @param objectId of the table or of its segment
     */
    public static boolean isHash(int objectId, byte[] bytes, int offset, int length) {
        if (length == OLD_HASH_LENGTH) {
            return (objectId == USER_TABLE || objectId == USER_CLUSTER) && isHex(bytes, offset, length);
        }
        return length >= 2 + SHORTEST_VERIFIER
                && bytes[offset + 1] == ':'
                && "HST".indexOf(bytes[offset]) >= 0
                && isHex(bytes, offset + 2, SHORTEST_VERIFIER);
    }

    private static boolean isHex(byte[] bytes, int offset, int length) {
        for (int at = offset; at < offset + length; at++) {
            if (Character.digit(bytes[at], 16) < 0) {
                return false;
            }
        }
        return true;
    }
}
