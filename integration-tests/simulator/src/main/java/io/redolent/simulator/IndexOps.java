package io.redolent.simulator;

import io.redolent.simulator.log.Format;
import io.redolent.simulator.log.Struct;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;

/** The operations of layer 10 on the leaf blocks of one index. */
final class IndexOps {
    static final int INSERT = 2;
    static final int PURGE = 3;
    static final int DELETE = 4;
    static final int RESTORE = 5;
    private static final int UPDATE_DATA = 18;

    private final Format format;
    private final Segment index;

    IndexOps(Format format, Segment index) {
        this.format = format;
        this.index = index;
    }

    /** A key: each column after its length, which takes two bytes from 128 up. */
    static byte[] key(List<byte[]> columns) {
        ByteArrayOutputStream key = new ByteArrayOutputStream();
        for (byte[] column : columns) {
            if (column.length >= 128) {
                key.write(0x80 | column.length >> 8);
            }
            key.write(column.length == 0 ? 0xff : column.length);
            key.writeBytes(column);
        }
        return key.toByteArray();
    }

    static byte[] keyOf(Table table, RowState row) {
        return key(
                table.key().stream().map(column -> row.stored(column.segment())).toList());
    }

    static byte[] address(Segment.Place place) {
        return ByteBuffer.allocate(6)
                .putInt(place.dba())
                .putShort((short) place.slot())
                .array();
    }

    /** An undo operation: {@code kdilk}, then the fields given. */
    Op undo(int code, int size, byte[]... fields) {
        Struct kdilk =
                format.struct(size).u8(0, code).u8(1, 2).u32(4, index.headerDba).u32(8, leaf());
        return withHeader(code, kdilk, fields);
    }

    Op redo(int code, int rowSize, byte[]... fields) {
        return withHeader(code, format.struct(6).u8(0, 2).u16(2, rowSize % 97).u16(4, rowSize), fields);
    }

    void insert(UndoChain chain, byte[] key, byte[] data) {
        chain.change(index, undo(PURGE, 20, key), redo(INSERT, key.length + data.length + 4, key, data), false);
    }

    void updateData(UndoChain chain, byte[] key, byte[] before, byte[] after) {
        chain.change(index, undo(UPDATE_DATA, 20, key, before), redo(UPDATE_DATA, after.length, after), false);
    }

    void delete(UndoChain chain, byte[] key, byte[] data) {
        chain.change(index, undo(RESTORE, 20, key, data), redo(DELETE, 0), false);
    }

    private Op withHeader(int code, Struct header, byte[]... fields) {
        Op op = Op.of(Op.INDEX, code, leaf(), header.bytes());
        Collections.addAll(op.fields(), fields);
        return op;
    }

    private int leaf() {
        return index.headerDba + (8 << 22);
    }
}
