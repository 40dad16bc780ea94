package io.redolent.converters.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.io.BinaryData;

/** A growing buffer of Avro's binary encoding. Avro's own encoders write to a stream, at twice the cost. */
final class AvroOutput {
    private static final int LONGEST_NUMBER = 10;
    private static final int LONGEST_COPIED = 256;

    private final List<Insert> inserts = new ArrayList<>();
    private byte[] buffer = new byte[1024];
    private int length;
    private int inserted;

    /** A long value stays out of the buffer, so that it is copied only once. */
    private record Insert(int position, byte[] bytes) {}

    void writeByte(int value) {
        reserve(1);
        buffer[length++] = (byte) value;
    }

    void writeLong(long value) {
        reserve(LONGEST_NUMBER);
        length += BinaryData.encodeLong(value, buffer, length);
    }

    void writeFloat(float value) {
        reserve(Float.BYTES);
        length += BinaryData.encodeFloat(value, buffer, length);
    }

    void writeDouble(double value) {
        reserve(Double.BYTES);
        length += BinaryData.encodeDouble(value, buffer, length);
    }

    void writeString(String value) {
        writeBytes(value.getBytes(UTF_8));
    }

    void writeBytes(byte[] value) {
        writeLong(value.length);
        writeRaw(value);
    }

    void writeRaw(byte[] value) {
        if (value.length > LONGEST_COPIED) {
            inserts.add(new Insert(length, value));
            inserted = Math.addExact(inserted, value.length);
            return;
        }
        reserve(value.length);
        System.arraycopy(value, 0, buffer, length, value.length);
        length += value.length;
    }

    byte[] toArray() {
        if (inserts.isEmpty()) {
            return Arrays.copyOf(buffer, length);
        }
        ByteBuffer whole = ByteBuffer.allocate(Math.addExact(length, inserted));
        int from = 0;
        for (Insert insert : inserts) {
            whole.put(buffer, from, insert.position() - from).put(insert.bytes());
            from = insert.position();
        }
        return whole.put(buffer, from, length - from).array();
    }

    void clear() {
        inserts.clear();
        length = 0;
        inserted = 0;
    }

    private void reserve(int count) {
        if (count > buffer.length - length) {
            buffer = Arrays.copyOf(buffer, Math.max(2 * buffer.length, Math.addExact(length, count)));
        }
    }
}
