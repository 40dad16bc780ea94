package io.redolent.decoder.dictionary;

/** Names as Oracle's SQL takes them, whatever they hold. */
public final class SqlNames {
    private SqlNames() {}

    /** No Oracle name holds a double quote, but one in a dictionary file must not end the identifier. */
    public static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    public static String quoted(String owner, String table) {
        return quoted(owner) + "." + quoted(table);
    }
}
