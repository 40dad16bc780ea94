package io.redolent.converters.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.kafka.connect.errors.DataException;

/** Reads Avro's binary encoding in place. No length is believed that the bytes cannot hold. */
final class AvroInput {
    private final byte[] bytes;
    private int position;

    AvroInput(byte[] bytes, int position) {
        this.bytes = bytes;
        this.position = position;
    }

    int remaining() {
        return bytes.length - position;
    }

    long readLong() {
        long zigzag = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte next = bytes[take(1)];
            zigzag |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return (zigzag >>> 1) ^ -(zigzag & 1);
            }
        }
        throw new DataException("a number has no end");
    }

    int readInt(int min, int max) {
        long value = readLong();
        if (value < min || value > max) {
            throw new DataException("a number or an index is out of range");
        }
        return (int) value;
    }

    boolean readBoolean() {
        return bytes[take(1)] != 0;
    }

    float readFloat() {
        return littleEndian().getFloat(take(Float.BYTES));
    }

    double readDouble() {
        return littleEndian().getDouble(take(Double.BYTES));
    }

    String readString() {
        long length = readLong();
        return new String(bytes, take(length), (int) length, UTF_8);
    }

    ByteBuffer readRaw(long length) {
        int start = take(length);
        return ByteBuffer.wrap(Arrays.copyOfRange(bytes, start, position));
    }

    /** The number of items in the next block of an array or map; 0 at its end. */
    int readBlock() {
        int count = readInt(-Integer.MAX_VALUE, Integer.MAX_VALUE);
        if (count < 0) {
            readLong(); // The block's size in bytes.
        }
        return Math.abs(count);
    }

    private ByteBuffer littleEndian() {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private int take(long count) {
        if (count < 0 || count > remaining()) {
            throw new DataException("the bytes end too soon");
        }
        int start = position;
        position += (int) count;
        return start;
    }
}
