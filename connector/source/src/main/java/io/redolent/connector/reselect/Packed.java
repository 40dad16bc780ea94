package io.redolent.connector.reselect;

import java.nio.ByteBuffer;
import org.apache.commons.codec.digest.MurmurHash3;

/**
 * Lists of values as bytes.
 *
 * <pre>
 * count (4), then for each value its length (4; -1 for null) and its bytes
 * </pre>
 */
final class Packed {
    private Packed() {}

    static byte[] of(byte[]... values) {
        int size = Integer.BYTES;
        for (byte[] value : values) {
            size = Math.addExact(size, Integer.BYTES + (value == null ? 0 : value.length));
        }
        ByteBuffer packed = ByteBuffer.allocate(size).putInt(values.length);
        for (byte[] value : values) {
            if (value == null) {
                packed.putInt(-1);
            } else {
                packed.putInt(value.length).put(value);
            }
        }
        return packed.array();
    }

    static byte[][] unpack(ByteBuffer packed) {
        byte[][] values = new byte[packed.getInt()][];
        for (int i = 0; i < values.length; i++) {
            int length = packed.getInt();
            if (length >= 0) {
                values[i] = new byte[length];
                packed.get(values[i]);
            }
        }
        return values;
    }

    static byte[][] unpack(byte[] packed) {
        return unpack(ByteBuffer.wrap(packed));
    }

    static byte[] number(long value) {
        return ByteBuffer.allocate(Long.BYTES).putLong(value).array();
    }

    static long[] hash(byte[]... parts) {
        return MurmurHash3.hash128x64(of(parts));
    }
}
