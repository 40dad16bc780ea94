package io.redolent.decoder.row;

import io.redolent.decoder.vector.RowFlags;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The parts of values that run from one row piece into the next, for one image of one change. */
final class SplitValues {
    static final long NO_ADDRESS = -1;

    private final Map<Integer, List<Part>> byColumn = new TreeMap<>();

    /** The flags are the two continuation bits of {@link RowFlags}; the addresses link the pieces, where known. */
    record Part(int flags, byte[] bytes, int offset, int length, long piece, long nextPiece) {
        boolean isFirst() {
            return flags == RowFlags.CONTINUED_IN_NEXT;
        }

        boolean isLast() {
            return flags == RowFlags.CONTINUES_PREVIOUS;
        }
    }

    /** The continuation bits that concern the value at this position of a piece. */
    static int flagsAt(int pieceFlags, int position, int columnCount) {
        return (position == 0 ? pieceFlags & RowFlags.CONTINUES_PREVIOUS : 0)
                | (position == columnCount - 1 ? pieceFlags & RowFlags.CONTINUED_IN_NEXT : 0);
    }

    boolean isEmpty() {
        return byColumn.isEmpty();
    }

    void clear() {
        byColumn.clear();
    }

    void add(int column, Part part) {
        byColumn.computeIfAbsent(column, key -> new ArrayList<>()).add(part);
    }

    Iterable<Integer> columns() {
        return byColumn.keySet();
    }

    /** Whether the column has parts from its first to its last. A move of one piece logs only some. */
    boolean isComplete(int column) {
        List<Part> parts = inRowOrder(column);
        return parts.size() > 1
                && parts.get(0).isFirst()
                && parts.get(parts.size() - 1).isLast()
                && parts.subList(1, parts.size() - 1).stream().noneMatch(part -> part.isFirst() || part.isLast());
    }

    /** Whether each piece is known not to point at the next part's, so that an untouched piece lies between. */
    boolean skipsPiece(int column) {
        List<Part> parts = inRowOrder(column);
        for (int i = 1; i < parts.size(); i++) {
            long pointer = parts.get(i - 1).nextPiece();
            if (pointer != NO_ADDRESS
                    && parts.get(i).piece() != NO_ADDRESS
                    && pointer != parts.get(i).piece()) {
                return true;
            }
        }
        return false;
    }

    /** The parts that there are, end to end. */
    byte[] join(int column) {
        ByteArrayOutputStream value = new ByteArrayOutputStream();
        for (Part part : inRowOrder(column)) {
            value.write(part.bytes(), part.offset(), part.length());
        }
        return value.toByteArray();
    }

    /** An insert logs its pieces from the last to the first. */
    private List<Part> inRowOrder(int column) {
        List<Part> logged = byColumn.getOrDefault(column, List.of());
        List<Part> first = logged.stream().filter(Part::isFirst).toList();
        List<Part> last = logged.stream().filter(Part::isLast).toList();
        List<Part> parts = new ArrayList<>(logged.stream()
                .filter(part -> !part.isFirst() && !part.isLast())
                .toList());
        if (!first.isEmpty() && !last.isEmpty() && logged.indexOf(last.get(0)) < logged.indexOf(first.get(0))) {
            Collections.reverse(parts);
        }
        parts.addAll(0, first);
        parts.addAll(last);
        return parts;
    }
}
