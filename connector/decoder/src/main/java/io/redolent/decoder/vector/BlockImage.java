package io.redolent.decoder.vector;

/**
 * Opcode 19.1: a block written whole, by a direct-path load or as a BasicFile page. Field 2 is the block's type.
 *
 * <pre>
 * table or index   0 u8 1 table, 2 index   4 u32 data object id   16 u8 ITL entries   18 u8 flags   24 ITL entries
 *   data header    after the 24-byte ITL entries, 8 bytes later with flag 20
 *                  0 u8 flags, 0 unless compressed   1 u8 tables   2 u16 rows   14 table and row directories
 * LOB page         0 u32 data object id   4 LOB id   24 u32 page number   36 data
 *
 * 24.6, in the same record, field 1: 0 u32 object id   4 u16 object version   8 XID
 * </pre>
 */
public final class BlockImage {
    public static final int PAGE_DATA = 36;

    private static final int DATA_BLOCK = 0x06;
    private static final int TABLE = 1;
    private static final int ITL_LENGTH = 24;
    private static final int DIRECTORIES = 14;

    private BlockImage() {}

    public static boolean isTableOrIndex(ChangeVector image) {
        return type(image) == DATA_BLOCK;
    }

    /** Segment headers and the bitmaps of free space. */
    public static boolean isSpaceManagement(ChangeVector image) {
        int type = type(image);
        return type == 0x10 || type == 0x1e || (type >= 0x20 && type <= 0x26);
    }

    public static boolean isTable(ChangeVector image) {
        return isTableOrIndex(image) && image.u8(1, 0) == TABLE;
    }

    public static int dataObjectId(ChangeVector image) {
        return image.i32(1, isTableOrIndex(image) ? 4 : 0);
    }

    /** The loader's transaction, if Oracle filled it in. */
    public static long firstItlXid(ChangeVector image) {
        return image.xid(1, ITL_LENGTH);
    }

    public static int ownerObjectId(ChangeVector directLoadOwner) {
        return directLoadOwner.i32(1, 0);
    }

    public static long ownerXid(ChangeVector directLoadOwner) {
        return directLoadOwner.xid(1, 8);
    }

    /** Whether the block holds one table's rows, uncompressed. */
    public static boolean isPlain(ChangeVector image) {
        int header = dataHeader(image);
        return image.u8(1, header) == 0 && (image.u8(1, header + 1) == 1 || rowCount(image) == 0);
    }

    public static int rowCount(ChangeVector image) {
        return image.u16(1, dataHeader(image) + 2);
    }

    /** Where a plain block's packed row starts, from the start of field 1. */
    public static int rowOffset(ChangeVector image, int slot) {
        int header = dataHeader(image);
        return header + image.u16(1, header + DIRECTORIES + 4 + 2 * slot);
    }

    public static LobId lobId(ChangeVector page) {
        return LobId.in(page, 1, 4);
    }

    public static int pageNumber(ChangeVector page) {
        return page.i32(1, 24);
    }

    private static int dataHeader(ChangeVector image) {
        int entries = image.u16(1, 16) & 0xff;
        return ITL_LENGTH + ITL_LENGTH * entries + ((image.u8(1, 18) & 0x20) != 0 ? 8 : 0);
    }

    private static int type(ChangeVector image) {
        return image.length(2) > 0 ? image.u8(2, 0) : -1;
    }
}
