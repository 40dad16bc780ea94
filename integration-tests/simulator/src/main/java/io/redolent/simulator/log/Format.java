package io.redolent.simulator.log;

import java.nio.ByteOrder;

/** What decides the layout of a log's bytes. */
public record Format(Version version, ByteOrder order, int blockSize) {
    public Struct struct(int size) {
        return new Struct(new byte[size], 0, this);
    }

    /** A field that is a list of {@code u16}. */
    public byte[] shorts(int... values) {
        Struct list = struct(2 * values.length);
        for (int i = 0; i < values.length; i++) {
            list.u16(2 * i, values[i]);
        }
        return list.bytes();
    }

    public byte[] word(long value) {
        return struct(4).u32(0, value).bytes();
    }

    public boolean bigEndian() {
        return order.equals(ByteOrder.BIG_ENDIAN);
    }
}
