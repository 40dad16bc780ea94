package io.redolent.decoder.vector;

/**
 * A cursor over values that lie end to end, as in a data block.
 *
 * <pre>
 * row    00 to fa: that many bytes follow   fe: a u16 length follows   ff: NULL
 * key    00 to 7f: that many bytes follow   80 and up: the high part of a two-byte length   ff: NULL
 * </pre>
 */
public final class PackedColumns {
    private static final int LONGEST_SHORT_VALUE = 0xfa;
    private static final int LONG_VALUE = 0xfe;
    private static final int NULL = 0xff;

    private ChangeVector vector = new ChangeVector();
    private int position;
    private int limit;
    private int valueLength;

    public PackedColumns wrap(ChangeVector vector, int field) {
        int start = vector.offset(field, 0);
        return wrap(vector, start, start + vector.length(field));
    }

    /** The range must lie within one field. */
    public PackedColumns wrap(ChangeVector vector, int start, int limit) {
        if (this.vector != vector) {
            this.vector = vector;
        }
        this.position = start;
        this.limit = limit;
        return this;
    }

    public byte[] bytes() {
        return vector.bytes();
    }

    public int position() {
        return position;
    }

    public boolean hasMore() {
        return position < limit;
    }

    public int nextByte() {
        return vector.u8At(skip(1));
    }

    /** Returns where the skipped bytes start. */
    public int skip(int length) {
        if (length > limit - position) {
            throw new UndecodableException("a packed row runs past its end");
        }
        int start = position;
        position += length;
        return start;
    }

    /** Moves over a row's value and returns where it starts. NULL has length 0. */
    public int nextValue() {
        int prefix = nextByte();
        if (prefix <= LONGEST_SHORT_VALUE) {
            valueLength = prefix;
        } else if (prefix == NULL) {
            valueLength = 0;
        } else if (prefix == LONG_VALUE) {
            valueLength = vector.u16At(skip(2));
        } else {
            throw new UndecodableException("a packed row has an unknown length prefix");
        }
        return skip(valueLength);
    }

    /** The same for a column of an index key. */
    public int nextKeyValue() {
        int prefix = nextByte();
        valueLength = prefix == NULL ? 0 : prefix < 0x80 ? prefix : (prefix & 0x7f) << 8 | nextByte();
        return skip(valueLength);
    }

    public int valueLength() {
        return valueLength;
    }
}
