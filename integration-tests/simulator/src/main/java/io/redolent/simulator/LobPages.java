package io.redolent.simulator;

import io.redolent.simulator.log.ChangeVector;
import io.redolent.simulator.log.Format;
import io.redolent.simulator.log.Struct;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** The redo of writing one LOB out of its row: markers, pages, and the maps that lead to them. */
final class LobPages {
    private static final int SECURE_FILE = 26;
    private static final int HEADER_BLOCK = 0x10;
    private static final int DATA_BLOCK = 0x20;

    private final Table table;
    private final Format format;
    private final LobSegment segment;
    private final int columnNumber;
    private final byte[] id;
    private final UndoChain undo;

    LobPages(Table table, Column column, byte[] id, UndoChain undo) {
        this.table = table;
        this.format = table.database.format;
        this.segment = Objects.requireNonNull(table.lobs.get(column.name()));
        this.columnNumber = table.definition.internalNumber(table.definition.named(column.name()));
        this.id = id;
        this.undo = undo;
    }

    /** A BasicFile's pages may come before anything ties them to a transaction, so it does not always get this. */
    void markStart(int length) {
        if (table.spec.basicFile && table.database.random.nextBoolean()) {
            return;
        }
        undo.begin();
        Struct start = undo.xid.put(format.struct(80), 4).u8(0, 2).put(12, id).u16(22, columnNumber);
        int pageSize = table.spec.basicFile ? Locators.BASIC_FILE_PAGE : Locators.SECURE_FILE_PAGE;
        marker(1, start.u32(24, 1).u32(28, pageSize).u32(32, length).u32(36, table.objectId()));
    }

    void markEnd(int length) {
        undo.begin();
        marker(
                3,
                undo.xid
                        .put(format.struct(36), 0)
                        .u32(8, table.objectId())
                        .u32(12, length)
                        .u16(34, columnNumber));
    }

    void page(int number, int dba, byte[] data) {
        int dataObjectId = segment.pages().dataObjectId;
        if (table.spec.basicFile) {
            Struct page = format.struct(36 + Locators.BASIC_FILE_PAGE)
                    .u32(0, dataObjectId)
                    .put(4, id);
            Arrays.fill(page.bytes(), 36, page.bytes().length, (byte) ' ');
            List<byte[]> fields = List.of(page.u32(24, number).put(36, data).bytes(), new byte[] {0x28});
            undo.write(List.of(ChangeVector.onData(19, 1, dba, dataObjectId, fields)));
        } else if (table.spec.cachedLobs) {
            change(
                    dba,
                    DATA_BLOCK,
                    format.struct(8 + data.length)
                            .u8(0, 0x06)
                            .u16(6, data.length)
                            .put(8, data));
        } else {
            Struct fpload = undo.xid.put(format.struct(32), 16).u8(0, 0x0b).u32(4, Space.BLOCK_SIZE);
            Struct load = format.struct(56).u8(0, 0x04).put(12, id).u16(52, data.length);
            Struct suplog = undo.xid.put(format.struct(24), 4).u8(0, 0x09).u32(12, table.objectId());
            List<byte[]> fields = List.of(
                    common(6, DATA_BLOCK, dba),
                    fpload.u32(24, dataObjectId).bytes(),
                    load.bytes(),
                    data,
                    suplog.u16(16, table.objectVersion).u16(18, columnNumber).bytes());
            undo.write(List.of(ChangeVector.onData(SECURE_FILE, 6, dba, dataObjectId, fields)));
        }
    }

    /** A SecureFile's map of its extents. */
    void headerBlock(int dba, int[] pages) {
        List<int[]> extents = Locators.extents(pages);
        Struct map = format.struct(8 + 8 * extents.size()).u8(0, 0x07).u32(4, extents.size());
        for (int i = 0; i < extents.size(); i++) {
            map.u16(10 + 8 * i, extents.get(i)[1]).u32(12 + 8 * i, extents.get(i)[0]);
        }
        change(dba, HEADER_BLOCK, map);
    }

    /** A BasicFile's index entries, for the pages that its locator does not list. */
    void index(int[] pages, int length) {
        IndexOps index = new IndexOps(format, segment.index());
        int next = table.spec.lobsInRow ? Locators.PAGES_IN_INODE : 0;
        while (next < pages.length || next == 0) {
            byte[] key =
                    IndexOps.key(List.of(id, ByteBuffer.allocate(4).putInt(next).array()));
            ByteBuffer data = ByteBuffer.allocate(32);
            if (next == 0) {
                data.putInt(0x0020_0500).putInt(length / Locators.BASIC_FILE_PAGE);
                data.putShort((short) (length % Locators.BASIC_FILE_PAGE))
                        .putInt(0)
                        .putShort((short) 1);
            }
            for (; data.hasRemaining(); next++) {
                data.putInt(next < pages.length ? pages[next] : 0);
            }
            // Oracle adds an entry before it knows the pages, and fills it in afterwards.
            index.insert(undo, key, new byte[32]);
            index.updateData(undo, key, new byte[32], data.array());
        }
    }

    /** 26.2, with its undo. */
    private void change(int dba, int blockType, Struct entry) {
        byte[] info = format.struct(17).u8(0, 0x01).put(1, id).bytes();
        Op before = Op.of(SECURE_FILE, 2, dba, common(1, blockType, dba), info);
        undo.change(
                segment.pages(),
                before,
                Op.of(SECURE_FILE, 2, dba, common(0, blockType, dba), info, entry.bytes()),
                false);
    }

    private byte[] common(int operation, int blockType, int dba) {
        return format.struct(12).u8(0, operation).u8(1, blockType).u32(8, dba).bytes();
    }

    private void marker(int type, Struct body) {
        byte[] kdo = format.struct(16).u8(10, 0x31).u8(11, 1).bytes();
        undo.write(List.of(ChangeVector.marker(Op.ROW, 17, List.of(kdo, new byte[] {(byte) type}, body.bytes()))));
    }
}
