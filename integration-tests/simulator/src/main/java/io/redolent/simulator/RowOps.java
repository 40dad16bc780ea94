package io.redolent.simulator;

import io.redolent.simulator.Segment.Place;
import io.redolent.simulator.log.Format;
import io.redolent.simulator.log.Struct;
import io.redolent.simulator.log.Version;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The operations of layer 11 on one table's row pieces. Offsets are those of the KDO field. */
final class RowOps {
    static final int IRP = 2;
    static final int DRP = 3;
    static final int LKR = 4;
    static final int URP = 5;
    static final int ORP = 6;
    static final int CFA = 8;
    static final int QMI = 11;
    static final int QMD = 12;
    static final int LMN = 16;
    private static final int IN_CLUSTER = 0x40;
    private static final int KDOM2 = 0x80;

    private final Table table;
    private final Format format;

    RowOps(Table table) {
        this.table = table;
        this.format = table.database.format;
    }

    /** The row flag byte of a piece. */
    int flags(RowState row, int index) {
        List<Piece> pieces = row.pieces();
        boolean last = index == pieces.size() - 1;
        int firstWithColumns = pieces.size() > 1 && pieces.get(0).values().length == 0 ? 1 : 0;
        return pieces.get(index).split()
                | (index == 0 ? Piece.HEAD : 0)
                | (index == firstWithColumns ? Piece.FIRST : 0)
                | (last ? Piece.LAST : 0)
                | (table.spec.clusterColumns > 0 ? IN_CLUSTER : 0);
    }

    /** IRP or ORP: a whole piece. */
    Op whole(int code, RowState row, int index) {
        Piece piece = row.pieces().get(index);
        byte[][] values = piece.values();
        int flags = flags(row, index);
        Struct kdo = kdo(
                code,
                Math.max(48, 45 + (values.length + 7) / 8),
                row.segment(),
                piece.place().dba());
        int size = 3 + piece.size() + (table.spec.clusterColumns > 0 ? 1 : 0);
        if ((flags & (Piece.FIRST | Piece.HEAD)) == Piece.FIRST) {
            address(kdo, 20, row.head());
            size += 6;
        }
        if ((flags & Piece.LAST) == 0) {
            address(kdo, 28, row.pieces().get(index + 1).place());
            size += 6;
        }
        kdo.u8(16, flags).u8(17, 1).u8(18, values.length).u16(42, piece.place().slot());
        kdo.u8(44, table.spec.numberInCluster);
        Op op = Op.of(Op.ROW, code, piece.place().dba(), kdo.bytes());
        if (piece.compressed()) {
            byte[] opaque = new byte[size / 2 + 3];
            table.database.random.nextBytes(opaque);
            opaque[0] = (byte) flags;
            kdo.u8(11, 0x09).u16(40, opaque.length);
            op.fields().add(opaque);
        } else {
            nullBitmap(kdo.u16(40, size), 45, values);
            Collections.addAll(op.fields(), values);
        }
        return op;
    }

    /** URP: the values at some positions of a piece, which is then as in {@code row}. */
    Op update(RowState row, int index, int[] positions, boolean packed) {
        Piece piece = row.pieces().get(index);
        byte[][] values = new byte[positions.length][];
        Arrays.setAll(values, i -> positions[i] < piece.values().length ? piece.values()[positions[i]] : RowState.NULL);
        Struct kdo = kdo(
                        URP,
                        Math.max(28, 26 + (values.length + 7) / 8),
                        row.segment(),
                        piece.place().dba())
                .u8(16, flags(row, index))
                .u8(17, 1)
                .u8(19, table.spec.numberInCluster)
                .u16(20, piece.place().slot())
                .u8(22, piece.values().length)
                .u8(23, values.length);
        nullBitmap(kdo, 26, values);
        Op op = Op.of(Op.ROW, URP, piece.place().dba(), kdo.bytes());
        if (packed) {
            kdo.u8(11, KDOM2 | 1);
            Collections.addAll(op.fields(), format.shorts(positions[0]), pack(RowState.NULL, values));
        } else {
            op.fields().add(format.shorts(positions));
            Collections.addAll(op.fields(), values);
        }
        return op;
    }

    /** DRP or LKR. */
    Op onSlot(int code, Segment segment, Place place) {
        Struct kdo = kdo(code, 20, segment, place.dba()).u16(16, place.slot()).u8(18, table.spec.numberInCluster);
        return Op.of(Op.ROW, code, place.dba(), kdo.bytes());
    }

    /** CFA: makes a piece point to the next one. */
    Op link(RowState row, int index) {
        Place place = row.pieces().get(index).place();
        Struct kdo = kdo(CFA, 32, row.segment(), place.dba()).u16(24, place.slot());
        address(
                kdo.u8(27, table.spec.numberInCluster),
                16,
                row.pieces().get(index + 1).place());
        return Op.of(Op.ROW, CFA, place.dba(), kdo.bytes());
    }

    /** LMN, which changes nothing. */
    Op nothing(Segment segment, Place place) {
        return Op.of(
                Op.ROW, LMN, place.dba(), kdo(LMN, 16, segment, place.dba()).bytes());
    }

    /** QMI or QMD: rows of one piece each, in one block. */
    Op array(int code, List<RowState> rows) {
        int dba = rows.get(0).head().dba();
        Struct kdo = kdo(code, 22 + 2 * rows.size(), rows.get(0).segment(), dba).u8(18, rows.size());
        for (int i = 0; i < rows.size(); i++) {
            kdo.u16(20 + 2 * i, rows.get(i).head().slot());
        }
        Op op = Op.of(Op.ROW, code, dba, kdo.bytes());
        if (code == QMI) {
            ByteArrayOutputStream data = new ByteArrayOutputStream();
            int[] lengths = new int[rows.size()];
            for (int i = 0; i < rows.size(); i++) {
                byte[] row = packedRow(rows.get(i), 0);
                lengths[i] = row.length;
                data.writeBytes(row);
            }
            Collections.addAll(op.fields(), format.shorts(lengths), data.toByteArray());
        }
        return op;
    }

    /** A piece as a block holds it. */
    byte[] packedRow(RowState row, int index) {
        byte[][] values = row.pieces().get(index).values();
        boolean last = index == row.pieces().size() - 1;
        byte[] scn = table.spec.rowDependencies ? rowScn() : RowState.NULL;
        Struct header = format.struct(3 + scn.length + (last ? 0 : 6));
        header.u8(0, flags(row, index)).u8(1, 1).u8(2, values.length).put(3, scn);
        if (!last) {
            Place next = row.pieces().get(index + 1).place();
            header.be32(3 + scn.length, next.dba()).be16(7 + scn.length, next.slot());
        }
        return pack(header.bytes(), values);
    }

    byte[] rowScn() {
        byte[] scn = format.struct(8).scn(0, table.database.scn()).bytes();
        return format.version().atLeast(Version.V12_2) ? scn : Arrays.copyOf(scn, 6);
    }

    /** The values after a header, each with its length. */
    byte[] pack(byte[] header, byte[][] values) {
        int size = header.length;
        for (byte[] value : values) {
            size += Piece.packedSize(value);
        }
        Struct packed = format.struct(size).put(0, header);
        int at = header.length;
        for (byte[] value : values) {
            if (value.length > 250) {
                packed.u8(at, 0xfe).u16(at + 1, value.length);
            } else {
                packed.u8(at, value.length == 0 ? 0xff : value.length);
            }
            at += Piece.packedSize(value);
            packed.put(at - value.length, value);
        }
        return packed.bytes();
    }

    Struct kdo(int code, int size, Segment segment, int dba) {
        return format.struct(size)
                .u32(0, dba)
                .u32(4, segment.headerDba)
                .u16(8, 4858)
                .u8(10, code | (table.spec.rowDependencies ? 0x40 : 0))
                .u8(11, 1)
                .u8(12, 1);
    }

    /** The bits past the last value are junk. */
    static void nullBitmap(Struct field, int at, byte[][] values) {
        byte[] bytes = field.bytes();
        for (int i = 0; i < (values.length + 7) / 8 * 8; i++) {
            if (i < values.length ? values[i].length == 0 : i % 3 == 0) {
                bytes[at + i / 8] |= (byte) (1 << i % 8);
            }
        }
    }

    private static void address(Struct kdo, int at, Place place) {
        kdo.u32(at, place.dba()).u16(at + 4, place.slot());
    }
}
