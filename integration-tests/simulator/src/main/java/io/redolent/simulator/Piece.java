package io.redolent.simulator;

import io.redolent.simulator.Segment.Place;
import io.redolent.simulator.value.Cell;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * A row piece: the values of the segment columns from {@code first} on, empty for NULL.
 *
 * @param split {@link #CONTINUED} and {@link #CONTINUES}, for values that span pieces
 */
record Piece(Place place, int first, byte[][] values, int split, boolean compressed) {
    static final int MOST_COLUMNS = 255;
    static final int CONTINUED = 0x02;
    static final int CONTINUES = 0x01;
    static final int HEAD = 0x20;
    static final int FIRST = 0x08;
    static final int LAST = 0x04;

    /** Bytes that a piece needs beside its columns. */
    private static final int OVERHEAD = 24;

    private static final int SHORTEST_PART = 300;
    private static final Place UNPLACED = new Place(0, 0);

    /**
     * Cuts the columns in a range into pieces, not yet placed. As in Oracle they are filled from the end, so that the
     * first is the short one.
     */
    static List<Piece> cut(Cell[] cells, int from, int to) {
        List<Piece> pieces = new ArrayList<>(1);
        List<byte[]> values = new ArrayList<>();
        int free = Segment.USABLE_BYTES - OVERHEAD;
        int split = 0;
        for (int column = to - 1; column >= from; column--) {
            byte[] value = cells[column] == null ? RowState.NULL : cells[column].stored();
            while (values.size() == MOST_COLUMNS || packedSize(value) > free) {
                boolean splits = values.size() < MOST_COLUMNS && free > SHORTEST_PART;
                if (splits) {
                    values.add(Arrays.copyOfRange(value, value.length - free + 3, value.length));
                    value = Arrays.copyOf(value, value.length - free + 3);
                }
                pieces.add(reversed(splits ? column : column + 1, values, splits ? split | CONTINUED : split));
                split = splits ? CONTINUES : 0;
                free = Segment.USABLE_BYTES - OVERHEAD;
            }
            values.add(value);
            free -= packedSize(value);
        }
        pieces.add(reversed(from, values, split));
        Collections.reverse(pieces);
        return pieces;
    }

    /** One past the last column that is not NULL, but at least {@code least}. */
    static int storedEnd(Cell[] cells, int least) {
        int end = cells.length;
        while (end > least && cells[end - 1] == null) {
            end--;
        }
        return end;
    }

    static int packedSize(byte[] value) {
        return value.length + (value.length > 250 ? 3 : 1);
    }

    private static Piece reversed(int first, List<byte[]> values, int split) {
        Collections.reverse(values);
        Piece piece = new Piece(UNPLACED, first, values.toArray(new byte[0][]), split, false);
        values.clear();
        return piece;
    }

    int end() {
        return first + values.length;
    }

    boolean isContinued() {
        return (split & CONTINUED) != 0;
    }

    boolean continues() {
        return (split & CONTINUES) != 0;
    }

    /** The bytes of its columns. */
    int size() {
        int size = 0;
        for (byte[] value : values) {
            size += packedSize(value);
        }
        return size;
    }

    boolean fits() {
        return values.length <= MOST_COLUMNS && size() <= Segment.USABLE_BYTES - OVERHEAD;
    }

    Piece at(Place other) {
        return new Piece(other, first, values, split, compressed);
    }

    Piece placedIn(Segment segment) {
        return at(segment.place(size() + OVERHEAD));
    }

    Piece with(byte[][] others) {
        return new Piece(place, first, others, split, false);
    }

    Piece asCompressed() {
        return new Piece(place, first, values, split, true);
    }
}
