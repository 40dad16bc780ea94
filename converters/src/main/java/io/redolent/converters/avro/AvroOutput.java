package io.redolent.converters.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.apache.avro.io.BinaryData;

/** A growing buffer of Avro's binary encoding. Avro's own encoders write to a stream, at twice the cost. */
final class AvroOutput {
    private static final int LONGEST_NUMBER = 10;

    private byte[] buffer;
    private int length;

    AvroOutput(int capacity) {
        buffer = new byte[capacity];
    }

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
        reserve(value.length);
        System.arraycopy(value, 0, buffer, length, value.length);
        length += value.length;
    }

    byte[] toArray() {
        return Arrays.copyOf(buffer, length);
    }

    private void reserve(int count) {
        if (count > buffer.length - length) {
            buffer = Arrays.copyOf(buffer, Math.max(2 * buffer.length, Math.addExact(length, count)));
        }
    }
}
