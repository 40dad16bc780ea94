package io.redolent.connector.column;

/** Turns a column's stored bytes, which are not NULL, into its Connect value. */
@FunctionalInterface
public interface ValueReader {
    /** Throws a RedoException if the value is malformed or does not fit */
    Object read(byte[] bytes, int offset, int length);
}
