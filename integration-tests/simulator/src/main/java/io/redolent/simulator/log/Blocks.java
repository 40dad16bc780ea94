package io.redolent.simulator.log;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Lays the records of one log write out in blocks, each with its 16-byte header. */
final class Blocks {
    private static final int HEADER = 16;

    private final Format format;
    private final int size;
    private byte[] bytes = new byte[0];
    private int[] firstRecords = new int[0];
    private int end;

    Blocks(Format format) {
        this.format = format;
        this.size = format.blockSize();
    }

    void clear() {
        Arrays.fill(bytes, 0, count() * size, (byte) 0);
        Arrays.fill(firstRecords, 0, count(), 0);
        end = 0;
    }

    int count() {
        return (end + size - 1) / size;
    }

    /** Moves to a fresh block, and tells where its first record will be. */
    Struct startPart() {
        end = count() * size;
        return new Struct(bytes, end + HEADER, format);
    }

    /** Makes room for that many bytes of records. Views from {@link #startPart} stay valid until the next call. */
    void reserve(int recordBytes, int parts) {
        int blocks = recordBytes / (size - HEADER - Records.HEADER) + parts + 1;
        if (blocks > firstRecords.length) {
            bytes = new byte[2 * blocks * size];
            firstRecords = new int[2 * blocks];
        }
    }

    void add(byte[] record) {
        if (size - end % size < Records.HEADER) {
            end = count() * size;
        }
        if (firstRecords[end / size] == 0) {
            firstRecords[end / size] = Math.max(HEADER, end % size);
        }
        for (int done = 0; done < record.length; ) {
            if (end % size == 0) {
                end += HEADER;
            }
            int length = Math.min(record.length - done, size - end % size);
            System.arraycopy(record, done, bytes, end, length);
            done += length;
            end += length;
        }
    }

    ByteBuffer sealed(int firstBlock, long sequence) {
        for (int i = 0; i < count(); i++) {
            seal(format, bytes, i * size, firstBlock + i, sequence, firstRecords[i]);
        }
        return ByteBuffer.wrap(bytes, 0, count() * size);
    }

    static void seal(Format format, byte[] bytes, int start, int block, long sequence, int firstRecord) {
        new Struct(bytes, start, format)
                .u8(0, 1)
                .u8(1, formatByte(format))
                .u32(4, block)
                .u32(8, sequence)
                .u16(12, 0x8000 | firstRecord);
        checksum(bytes, start, format.blockSize(), 14);
    }

    static int formatByte(Format format) {
        return format.blockSize() == 4096 ? 0x82 : 0x22;
    }

    /** Sets the zeroed word at {@code at} so that all words of the block XOR to zero. */
    static void checksum(byte[] bytes, int start, int size, int at) {
        ByteBuffer block = ByteBuffer.wrap(bytes);
        long sum = 0;
        for (int i = start; i < start + size; i += Long.BYTES) {
            sum ^= block.getLong(i);
        }
        sum ^= sum >>> 32;
        block.putShort(start + at, (short) (sum ^ sum >>> 16));
    }
}
