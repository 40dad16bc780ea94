package io.redolent.simulator;

import io.redolent.simulator.value.Type;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What a row holds for a LOB. Locators are big-endian on every platform. */
final class Locators {
    static final int BASIC_FILE_PAGE = 8132;
    static final int SECURE_FILE_PAGE = 8060;
    /** A BasicFile's inode lists this many pages, and its index the rest. */
    static final int PAGES_IN_INODE = 12;

    private static final int HEADER = 20;

    private final Type type;
    private final byte[] id;

    Locators(Type type, byte[] id) {
        this.type = type;
        this.id = id;
    }

    /** DISABLE STORAGE IN ROW: only the LOB index leads to the pages. */
    byte[] basicFileWithoutInode() {
        return header(false, 0).put(5, (byte) 0x08).array();
    }

    byte[] basicFileInline(byte[] content) {
        return basicFile(0x09, 0, content.length, content.length).put(content).array();
    }

    byte[] basicFile(int length, int[] pages) {
        int listed = Math.min(pages.length, PAGES_IN_INODE);
        ByteBuffer list = ByteBuffer.allocate(4 * listed);
        Arrays.stream(pages, 0, listed).forEach(list::putInt);
        return basicFile(0x05, length / BASIC_FILE_PAGE, length % BASIC_FILE_PAGE, 4 * listed)
                .put(list.flip())
                .array();
    }

    byte[] secureFileInline(byte[] content) {
        return secureFile(0x48, 0x00, content.length, content);
    }

    byte[] secureFileWithHeaderBlock(int length, int dba) {
        return secureFile(0x40, 0x40, length, ByteBuffer.allocate(4).putInt(dba).array());
    }

    byte[] secureFile(int length, int[] pages) {
        List<int[]> extents = extents(pages);
        ByteBuffer list = ByteBuffer.allocate(1 + 7 * extents.size()).put((byte) (extents.size() - 1));
        for (int[] extent : extents) {
            if (extent[1] > 255) {
                list.put((byte) 0x22).putInt(extent[0]).putShort((short) extent[1]);
            } else {
                list.put((byte) 0x02).putInt(extent[0]).put((byte) extent[1]);
            }
        }
        return secureFile(0x40, 0x20, length, Arrays.copyOf(list.array(), list.position()));
    }

    /** Runs of adjacent blocks, each as its first block and its count. */
    static List<int[]> extents(int[] pages) {
        List<int[]> extents = new ArrayList<>();
        for (int i = 0; i < pages.length; i++) {
            if (i == 0 || pages[i] != pages[i - 1] + 1) {
                extents.add(new int[] {pages[i], 0});
            }
            extents.get(extents.size() - 1)[1]++;
        }
        return extents;
    }

    private ByteBuffer basicFile(int flags, int fullPages, int moreBytes, int bodySize) {
        return header(false, 16 + bodySize)
                .putShort((short) (16 + bodySize))
                .putShort((short) (flags << 8))
                .putInt(fullPages)
                .putShort((short) moreBytes)
                .putInt(0)
                .putShort((short) 1);
    }

    private byte[] secureFile(int flags, int form, int length, byte[] body) {
        int lengthBytes = Math.max(1, (39 - Integer.numberOfLeadingZeros(length)) / 8);
        int inode = 9 + lengthBytes + body.length;
        return header(true, inode)
                .putShort((short) inode)
                .put((byte) flags)
                .put((byte) 0x90)
                .putShort((short) (inode - 6))
                .put((byte) (form | (lengthBytes - 1)))
                .put((byte) 0)
                .put(ByteBuffer.allocate(4).putInt(length).array(), 4 - lengthBytes, lengthBytes)
                .put((byte) (length == 0 ? 0 : 1))
                .put(body)
                .array();
    }

    private ByteBuffer header(boolean secureFile, int inodeSize) {
        boolean characters = type.kind() == Type.Kind.CLOB;
        return ByteBuffer.allocate(HEADER + inodeSize)
                .putShort((short) (secureFile ? 0x70 : 0x54))
                .putShort((short) 1)
                .put(new byte[] {(byte) (characters ? 2 : 1), 0x0c, 0, (byte) (secureFile ? 0x80 : 0)})
                .putShort((short) 1)
                .put(id);
    }
}
