package io.redolent.decoder.vector;

import io.redolent.decoder.log.Bytes;

/** The ten bytes that name a LOB in its locator, its pages and its index. */
public record LobId(int high, int middle, int low) {
    public static final int LENGTH = 10;

    public static LobId at(byte[] bytes, int offset) {
        return new LobId(Bytes.be16(bytes, offset), Bytes.be32(bytes, offset + 2), Bytes.be32(bytes, offset + 6));
    }

    static LobId in(ChangeVector vector, int field, int at) {
        return at(vector.bytes(), vector.offset(field, at + LENGTH) + at);
    }

    @Override
    public String toString() {
        return String.format("%04x%08x%08x", high, middle, low);
    }
}
