package io.redolent.decoder.value;

import java.sql.SQLException;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Oracle's character tables. They are slow to load, so nothing touches this class until text needs them. */
final class OracleTables {
    private static final Map<CharacterSet, oracle.sql.CharacterSet> LOADED = new ConcurrentHashMap<>();

    private OracleTables() {}

    static String decode(CharacterSet set, byte[] bytes, int offset, int length) {
        oracle.sql.CharacterSet table = LOADED.computeIfAbsent(set, key -> oracle.sql.CharacterSet.make(key.id()));
        try {
            // A copy, because the library reads past the end of a value whose last character is cut short.
            return table.toString(Arrays.copyOfRange(bytes, offset, offset + length), 0, length);
        } catch (SQLException | IndexOutOfBoundsException e) {
            throw Malformed.text(set);
        }
    }
}
