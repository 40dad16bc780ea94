package io.redolent.decoder.vector;

/**
 * Opcode 11.17, which brackets an operation on a LOB. Field 2 is the type.
 *
 * <pre>
 * field 3   1 start   0 u8 operation   4 XID   12 LOB id   22 u16 column   32 u32 amount   36 u32 object id
 *           3 end     0 XID   8 u32 object id   12 u32 amount   34 u16 column
 *           4 row     0 u32 object id   8 XID
 * </pre>
 */
public final class LobMarker {
    public static final int START = 1;
    public static final int END = 3;

    private LobMarker() {}

    public static int type(ChangeVector marker) {
        return marker.u8(2, 0);
    }

    /** Of a start or an end. */
    public static long xid(ChangeVector marker) {
        return marker.xid(3, type(marker) == START ? 4 : 0);
    }

    public static int objectId(ChangeVector marker) {
        return marker.i32(3, type(marker) == START ? 36 : 8);
    }

    public static int column(ChangeVector marker) {
        return marker.u16(3, type(marker) == START ? 22 : 34);
    }

    public static LobId lobId(ChangeVector start) {
        return LobId.in(start, 3, 12);
    }
}
