package io.redolent.decoder.vector;

import com.carrotsearch.hppc.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * A write to a SecureFile block: 26.6 loads it whole, with no undo; 26.2 changes it, after a KTB field. A common field
 * comes first, with the operation at 0. Each further field is an entry that starts with its code.
 *
 * <pre>
 * 01 info        1 LOB id                                      09 suplog    4 XID
 * 04 load data  12 LOB id, 28 u8 flags, 52 u16 length;         0b fpload   16 XID, 24 u32 data object id
 *               the next field is the data if the operation is 6
 * 05 zero        2 u16 offset, 4 u16 size                      0c load lhb 12 LOB id, 64 four further map blocks
 * 06 fill        2 u16 offset, 6 u16 length, 8 data
 * 07 lmap        4 u32 count, 8 entries of 8 bytes: 2 u16 blocks, 4 u32 first block
 * 08 lmapx       the same with entries of 16 bytes             0d almap     4 u32 count, 8 u32 first index, 12 entries
 * </pre>
 */
public final class SecureFileWrite {
    public static final int ZERO = 0x05;
    public static final int FILL = 0x06;

    private static final int INFO = 0x01;
    private static final int LOAD_DATA = 0x04;
    private static final int MAP = 0x07;
    private static final int WIDE_MAP = 0x08;
    private static final int SUPLOG = 0x09;
    private static final int FPLOAD = 0x0b;
    private static final int LOAD_HEADER = 0x0c;
    private static final int APPEND_MAP = 0x0d;
    private static final int BLOCK_IMAGE = 6;
    private static final int COMPRESSION_MAP = 0x10;

    private final ChangeVector vector;
    private final int commonField;

    public SecureFileWrite(ChangeVector vector) {
        this.vector = vector;
        this.commonField = vector.opcode() == Opcodes.SECUREFILE_LOAD ? 1 : 2;
    }

    public long xid() {
        int fpload = find(FPLOAD);
        int suplog = find(SUPLOG);
        return fpload != 0 ? vector.xid(fpload, 16) : suplog != 0 ? vector.xid(suplog, 4) : PackedXid.NONE;
    }

    public int dataObjectId() {
        int fpload = find(FPLOAD);
        return fpload != 0 ? vector.i32(fpload, 24) : vector.dataObjectId();
    }

    public @Nullable LobId lobId() {
        int load = Math.max(find(LOAD_DATA), find(LOAD_HEADER));
        int info = find(INFO);
        return load != 0 ? LobId.in(vector, load, 12) : info != 0 ? LobId.in(vector, info, 1) : null;
    }

    public boolean isCompressed() {
        int load = find(LOAD_DATA);
        return load != 0 && (vector.u8(load, 28) & COMPRESSION_MAP) != 0;
    }

    /** The field with the block's whole content, or 0. */
    public int dataField() {
        int load = find(LOAD_DATA);
        return load != 0 && isBlockImage() ? load + 1 : 0;
    }

    public int dataLength() {
        return vector.u16(find(LOAD_DATA), 52);
    }

    public int firstEntry() {
        return commonField + 1;
    }

    /** Past the last entry this is above the vector's field count. */
    public int entryAfter(int field) {
        return field + (code(field) == LOAD_DATA && isBlockImage() ? 2 : 1);
    }

    public int code(int field) {
        return vector.length(field) > 0 ? vector.u8(field, 0) : 0;
    }

    /** Of a fill or zero entry. */
    public int rangeOffset(int field) {
        return vector.u16(field, 2);
    }

    public int rangeLength(int field) {
        return vector.u16(field, code(field) == FILL ? 6 : 4);
    }

    /** Where a fill's data starts in the vector's bytes. */
    public int fillData(int field) {
        return vector.offset(field, 8 + rangeLength(field)) + 8;
    }

    public boolean holdsData() {
        return dataField() != 0 || find(FILL) != 0 || find(ZERO) != 0;
    }

    /** Applies the map entries to a list that holds each extent's first block and block count. */
    public void applyMap(IntArrayList extents) {
        for (int field = firstEntry(); field <= vector.fieldCount(); field = entryAfter(field)) {
            switch (code(field)) {
                case MAP -> readMap(field, 0, 8, 8, extents);
                case WIDE_MAP -> readMap(field, 0, 8, 16, extents);
                case APPEND_MAP -> readMap(field, vector.i32(field, 8), 12, 8, extents);
                default -> {}
            }
        }
    }

    /** The blocks in which a header block's map goes on. */
    public IntArrayList furtherMapBlocks() {
        IntArrayList blocks = new IntArrayList();
        int header = find(LOAD_HEADER);
        for (int at = 64; header != 0 && at < 80 && at + 4 <= vector.length(header); at += 4) {
            if (vector.i32(header, at) != 0) {
                blocks.add(vector.i32(header, at));
            }
        }
        return blocks;
    }

    private void readMap(int field, int firstIndex, int entriesAt, int entryLength, IntArrayList extents) {
        // A map that goes on from entries not seen cannot be used; leaving it empty makes the LOB incomplete.
        boolean follows = firstIndex >= 0 && firstIndex <= extents.size() / 2;
        extents.resize(follows ? 2 * firstIndex : 0);
        int count = follows ? vector.i32(field, 4) : 0;
        for (int i = 0, at = entriesAt; i < count; i++, at += entryLength) {
            extents.add(vector.i32(field, at + 4), vector.u16(field, at + 2));
        }
    }

    private boolean isBlockImage() {
        return vector.u8(commonField, 0) == BLOCK_IMAGE;
    }

    private int find(int code) {
        for (int field = firstEntry(); field <= vector.fieldCount(); field = entryAfter(field)) {
            if (code(field) == code) {
                return field;
            }
        }
        return 0;
    }
}
