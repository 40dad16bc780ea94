package io.redolent.simulator.log;

import java.nio.charset.StandardCharsets;

/** Fills in a structure by offsets, in the log's byte order. */
public final class Struct {
    public static final long NO_SCN = -1;

    private final byte[] bytes;
    private final int start;
    private final Format format;
    private final boolean bigEndian;

    Struct(byte[] bytes, int start, Format format) {
        this.bytes = bytes;
        this.start = start;
        this.format = format;
        this.bigEndian = format.bigEndian();
    }

    public Struct u8(int at, int value) {
        bytes[start + at] = (byte) value;
        return this;
    }

    public Struct u16(int at, int value) {
        return bigEndian ? be16(at, value) : u8(at, value).u8(at + 1, value >> 8);
    }

    public Struct u32(int at, long value) {
        return bigEndian ? be32(at, value) : u16(at, (int) value).u16(at + 2, (int) (value >> 16));
    }

    public Struct be16(int at, int value) {
        return u8(at, value >> 8).u8(at + 1, value);
    }

    public Struct be32(int at, long value) {
        return be16(at, (int) (value >> 16)).be16(at + 2, (int) value);
    }

    /** The 8-byte form of an SCN, which changed in 12.2. */
    public Struct scn(int at, long scn) {
        u32(at, scn);
        if (scn == NO_SCN) {
            return u16(at + 4, 0xffff).u16(at + 6, format.version().atLeast(Version.V12_2) ? 0xffff : 0);
        }
        if (format.version().atLeast(Version.V12_2)) {
            return u16(at + 4, 0x8000 | (int) (scn >> 48)).u16(at + 6, (int) (scn >> 32));
        }
        return u16(at + 4, (int) (scn >> 32));
    }

    public Struct put(int at, byte[] value) {
        System.arraycopy(value, 0, bytes, start + at, value.length);
        return this;
    }

    public Struct text(int at, String value) {
        return put(at, value.getBytes(StandardCharsets.US_ASCII));
    }

    public byte[] bytes() {
        return bytes;
    }
}
