package io.redolent.decoder.value;

import io.redolent.decoder.RedoException;

/**
 * Writes the tree of an OSON document as compact JSON. Scalars that JSON lacks (dates, intervals, binary, numbers that
 * are not finite) become strings of their usual text form.
 *
 * <p>A node byte with 80 is a container, an array if it has 40. Its bits 18 give the width of the child count (1, 2 or
 * 4), or when both are set say that an offset follows, to an object whose count and name ids it shares. Then come an
 * object's name ids, and the children's offsets (4 bytes with bit 20, else 2).
 */
final class OsonPrinter {
    /** Oracle itself stops at 1,000 levels. */
    static final int MAX_DEPTH = 1024;
    /** Oracle's documents are at most 32 MB, but names and values are shared, so text can be much longer. */
    private static final int MAX_TEXT = 256 << 20;
    /** A small document must not ask for a huge buffer. */
    private static final long MAX_GROWTH = 1000;

    private static final int CONTAINER = 0x80;
    private static final int ARRAY = 0x40;
    private static final int WIDE_OFFSETS = 0x20;
    private static final int SHARED_NAMES = 0x18;

    private final OsonDocument document;
    private final byte[] bytes;
    private final Utf8Buffer out;
    private final int start;
    private final long maxText;
    private int nodesLeft;

    private OsonPrinter(byte[] bytes, int offset, int length, Utf8Buffer out) {
        this.document = new OsonDocument(bytes, offset, length);
        this.bytes = bytes;
        this.out = out;
        this.start = out.size();
        this.maxText = Math.min(MAX_TEXT, MAX_GROWTH * length);
        this.nodesLeft = length;
    }

    static void appendText(byte[] bytes, int offset, int length, Utf8Buffer out) {
        OsonPrinter printer = new OsonPrinter(bytes, offset, length, out);
        printer.node(printer.document.root(), 0);
    }

    private void node(long at, int depth) {
        // Each use of a node takes an offset, so more nodes than bytes means containers that repeat or loop.
        if (--nodesLeft < 0) {
            throw OsonDocument.malformed("it has more nodes than bytes");
        }
        int type = document.read(at, 1);
        if ((type & CONTAINER) == 0) {
            scalar(type, at + 1);
        } else if (depth == MAX_DEPTH) {
            throw new RedoException("A JSON value is nested deeper than the limit of " + MAX_DEPTH + " levels");
        } else {
            container(type, (int) at, depth + 1);
        }
        if (out.size() - start > maxText) {
            throw new RedoException("The text of a JSON value exceeds the limit of " + (MAX_TEXT >> 20) + " MB, or of "
                    + MAX_GROWTH + " times its stored size");
        }
    }

    private void container(int type, int at, int depth) {
        boolean isObject = (type & ARRAY) == 0;
        int offsetWidth = (type & WIDE_OFFSETS) != 0 ? 4 : 2;
        int idWidth = isObject ? document.nameIdWidth() : 0;
        boolean shares = (type & SHARED_NAMES) == SHARED_NAMES;
        long owner = shares ? (long) document.root() + document.read(at + 1L, offsetWidth) : at;
        int countWidth = countWidth(document.read(owner, 1));
        int count = document.read(owner + 1, countWidth);
        long ids = owner + 1 + countWidth;
        long offsets = shares ? at + 1L + offsetWidth : ids + (long) count * idWidth;
        out.append(isObject ? '{' : '[');
        for (long i = 0; i < count; i++) {
            if (i > 0) {
                out.append(',');
            }
            if (isObject) {
                int name = out.append('"').size();
                document.appendName(document.read(ids + i * idWidth, idWidth), out);
                JsonStrings.escapeFrom(name, out);
                out.append('"').append(':');
            }
            node((long) document.childBase(at) + document.read(offsets + i * offsetWidth, offsetWidth), depth);
        }
        out.append(isObject ? '}' : ']');
    }

    private static int countWidth(int type) {
        if ((type & CONTAINER) == 0 || (type & SHARED_NAMES) == SHARED_NAMES) {
            throw OsonDocument.malformed("an object shares the names of a node that has none");
        }
        return 1 << ((type & SHARED_NAMES) >> 3);
    }

    private void scalar(int type, long at) {
        switch (type >> 4) {
            case 0, 1 -> value(DataType.VARCHAR2, at, type);
            case 2, 6 -> value(DataType.NUMBER, at, (type & 0xf) + 1);
            case 4, 5 -> value(DataType.NUMBER, at, type & 0xf);
            default -> taggedScalar(type, at);
        }
    }

    private void taggedScalar(int type, long at) {
        switch (type) {
            case 0x30 -> out.append("null");
            case 0x31 -> out.append("true");
            case 0x32 -> out.append("false");
            case 0x33 -> sized(DataType.VARCHAR2, at, 1);
            case 0x37 -> sized(DataType.VARCHAR2, at, 2);
            case 0x38 -> sized(DataType.VARCHAR2, at, 4);
            case 0x34, 0x74 -> sized(DataType.NUMBER, at, 1);
            case 0x7f -> value(DataType.BINARY_FLOAT, at, 4);
            case 0x36 -> value(DataType.BINARY_DOUBLE, at, 8);
            case 0x3c -> value(DataType.DATE, at, 7);
            case 0x7d -> value(DataType.TIMESTAMP, at, 7);
            case 0x39 -> value(DataType.TIMESTAMP, at, 11);
            case 0x7c -> value(DataType.TIMESTAMP_WITH_TIME_ZONE, at, 13);
            case 0x3d -> value(DataType.INTERVAL_YEAR_TO_MONTH, at, 5);
            case 0x3e -> value(DataType.INTERVAL_DAY_TO_SECOND, at, 11);
            case 0x7e -> sized(DataType.RAW, at, 1);
            case 0x3a -> sized(DataType.RAW, at, 2);
            case 0x3b -> sized(DataType.RAW, at, 4);
            case 0x7b -> extended(at);
            default -> throw OsonDocument.malformed("node type " + Integer.toHexString(type) + " is unknown");
        }
    }

    private void extended(long at) {
        if (document.read(at, 1) != 1) {
            throw OsonDocument.malformed("an extended node is not a vector");
        }
        sized(DataType.VECTOR, at + 1, 4);
    }

    private void sized(DataType type, long at, int sizeWidth) {
        value(type, at + sizeWidth, document.read(at, sizeWidth));
    }

    private void value(DataType type, long at, int size) {
        int index = document.indexOf(at, size);
        int text = out.size();
        if (isNumeric(type)) {
            ValueText.appendSelfContained(type, bytes, index, size, out);
            if (!spellsNonFinite(text)) {
                return;
            }
            out.truncate(text);
        }
        out.append('"');
        if (type == DataType.VARCHAR2) {
            CharacterSet.AL32UTF8.appendText(bytes, index, size, out);
            JsonStrings.escapeFrom(text + 1, out);
        } else {
            ValueText.appendSelfContained(type, bytes, index, size, out);
        }
        out.append('"');
    }

    private static boolean isNumeric(DataType type) {
        return switch (type) {
            case NUMBER, BINARY_FLOAT, BINARY_DOUBLE, VECTOR -> true;
            default -> false;
        };
    }

    private boolean spellsNonFinite(int from) {
        for (int at = from; at < out.size(); at++) {
            if (out.array()[at] == 'I' || out.array()[at] == 'N') {
                return true;
            }
        }
        return false;
    }
}
