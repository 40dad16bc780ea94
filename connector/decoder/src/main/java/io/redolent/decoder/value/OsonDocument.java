package io.redolent.decoder.value;

import io.redolent.decoder.RedoException;

/**
 * The header and member names of a document in OSON, Oracle's binary JSON, with bounds-checked reads. Positions count
 * from the start of the document.
 *
 * <pre>
 * ff 4a 5a, version (1, or 3 with long names), flags (2)
 * name count (1, 2 or 4), size of the names (2 or 4)          absent for a lone scalar
 * flags (2), long-name count (4), size of long names (4)      version 3 only
 * tree size (2 or 4)
 * tiny-node count (2), then for the names and again for       absent for a lone scalar
 *   the long names: hashes, offsets, the names themselves
 * the tree, root first
 * </pre>
 */
final class OsonDocument {
    private static final int MAGIC = 0xff4a5a;
    private static final int RELATIVE_OFFSETS = 0x0001;
    private static final int NAME_COUNT_4 = 0x0008;
    private static final int LONE_SCALAR = 0x0010;
    private static final int NAME_COUNT_2 = 0x0400;
    private static final int NAMES_SIZE_4 = 0x0800;
    private static final int TREE_SIZE_4 = 0x1000;
    private static final int LONG_NAME_OFFSETS_2 = 0x0100;
    private static final Names NO_NAMES = new Names(0, 0, 0, 0, 0);

    /** A table of names; each is preceded by its length. */
    private record Names(int count, int offsets, int offsetWidth, int text, int lengthWidth) {}

    private final byte[] bytes;
    private final int offset;
    private final int length;
    private final int flags;
    private Names shortNames = NO_NAMES;
    private Names longNames = NO_NAMES;
    private int position;

    OsonDocument(byte[] bytes, int offset, int length) {
        this.bytes = bytes;
        this.offset = offset;
        this.length = length;
        int magic = next(3);
        int version = next(1);
        if (magic != MAGIC || (version != 1 && version != 3)) {
            throw malformed("it is not OSON of version 1 or 3");
        }
        flags = next(2);
        int treeSize = has(LONE_SCALAR) ? next(treeSizeWidth()) : readNames(version == 3);
        if ((long) position + treeSize != length) {
            throw malformed("its tree does not end where the document does, as happens after an update in place");
        }
    }

    static RedoException malformed(String why) {
        return Malformed.value(DataType.JSON, why);
    }

    int root() {
        return position;
    }

    int nameIdWidth() {
        return has(NAME_COUNT_4) ? 4 : has(NAME_COUNT_2) ? 2 : 1;
    }

    /** What the offsets of a container's children count from. */
    int childBase(int container) {
        return has(RELATIVE_OFFSETS) ? container : root();
    }

    /** An unsigned integer that fits an int. */
    int read(long at, int width) {
        int index = indexOf(at, width);
        int value = 0;
        for (int i = 0; i < width; i++) {
            value = value << 8 | (bytes[index + i] & 0xff);
        }
        if (value < 0) {
            throw malformed("a size or offset is out of range");
        }
        return value;
    }

    /** Where in the array this part of the document lies. */
    int indexOf(long at, long size) {
        if (at + size > length) {
            throw malformed("a part lies past its end");
        }
        return offset + (int) at;
    }

    /** Appends the name with this id, from 1, unescaped. */
    void appendName(int id, Utf8Buffer out) {
        boolean isShort = id <= shortNames.count;
        Names names = isShort ? shortNames : longNames;
        int index = isShort ? id - 1 : id - 1 - shortNames.count;
        if (index < 0 || index >= names.count) {
            throw malformed("a member has no name");
        }
        long at = (long) names.text + read(names.offsets + (long) index * names.offsetWidth, names.offsetWidth);
        int size = read(at, names.lengthWidth);
        CharacterSet.AL32UTF8.appendText(bytes, indexOf(at + names.lengthWidth, size), size, out);
    }

    /** Returns the tree size, which lies among the sizes of the names. */
    private int readNames(boolean hasLongNames) {
        int count = next(nameIdWidth());
        int offsetWidth = has(NAMES_SIZE_4) ? 4 : 2;
        int size = next(offsetWidth);
        int longFlags = hasLongNames ? next(2) : 0;
        int longCount = hasLongNames ? next(4) : 0;
        int longSize = hasLongNames ? next(4) : 0;
        int treeSize = next(treeSizeWidth());
        skip(2);
        shortNames = names(count, offsetWidth, size, 1);
        longNames = names(longCount, (longFlags & LONG_NAME_OFFSETS_2) != 0 ? 2 : 4, longSize, 2);
        return treeSize;
    }

    private Names names(int count, int offsetWidth, int size, int hashAndLengthWidth) {
        skip((long) count * hashAndLengthWidth);
        int offsets = skip((long) count * offsetWidth);
        return new Names(count, offsets, offsetWidth, skip(size), hashAndLengthWidth);
    }

    private int treeSizeWidth() {
        return has(TREE_SIZE_4) ? 4 : 2;
    }

    private boolean has(int flag) {
        return (flags & flag) != 0;
    }

    private int next(int width) {
        return read(skip(width), width);
    }

    /** Returns the position before. */
    private int skip(long size) {
        int start = indexOf(position, size) - offset;
        position += (int) size;
        return start;
    }
}
