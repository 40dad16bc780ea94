package io.redolent.simulator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Cuts an undo record that spans blocks into its parts. */
final class UndoParts {
    static final int HEAD = 0x0001;
    static final int TAIL = 0x0002;
    static final int MIDDLE = 0x0100;
    static final int LAST_FIELD_SPLIT = 0x0004;

    /** Only values are cut, never the small fields that describe them. */
    private static final int SHORTEST_CUT = 600;

    record Part(int flags, List<byte[]> fields) {}

    private UndoParts() {}

    static int size(List<byte[]> fields) {
        int size = 0;
        for (byte[] field : fields) {
            size += size(field);
        }
        return size;
    }

    /** The parts in the order written: the tail, which takes the room left, then a block each up to the head. */
    static List<Part> cut(List<byte[]> whole, int roomLeft, int blockRoom) {
        List<byte[]> rest = new ArrayList<>(whole);
        List<Part> parts = new ArrayList<>();
        int split = 0;
        for (int room = roomLeft; size(rest) > room && rest.size() > 2; room = blockRoom) {
            List<byte[]> taken = new ArrayList<>();
            int flags = split | (parts.isEmpty() ? TAIL : MIDDLE);
            split = take(rest, taken, room) ? LAST_FIELD_SPLIT : 0;
            Collections.reverse(taken);
            parts.add(new Part(flags, taken));
        }
        parts.add(new Part(parts.isEmpty() ? 0 : split | HEAD, rest));
        return parts;
    }

    /** Moves fields off the end, at least one, and tells whether the last that it moved is only a part. */
    private static boolean take(List<byte[]> rest, List<byte[]> taken, int room) {
        int free = room;
        while (rest.size() > 2) {
            byte[] field = rest.get(rest.size() - 1);
            if (size(field) > free && field.length >= SHORTEST_CUT && free > 32) {
                // Oracle cuts at a word boundary.
                int kept = (field.length - free + 11) & ~3;
                taken.add(Arrays.copyOfRange(field, kept, field.length));
                rest.set(rest.size() - 1, Arrays.copyOf(field, kept));
                return true;
            }
            if (size(field) > free && !taken.isEmpty()) {
                break;
            }
            taken.add(rest.remove(rest.size() - 1));
            free -= size(field);
        }
        return false;
    }

    private static int size(byte[] field) {
        return 2 + ((field.length + 3) & ~3);
    }
}
