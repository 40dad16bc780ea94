package io.redolent.connector.reselect;

import io.redolent.decoder.dictionary.Column;
import io.redolent.decoder.row.RowImage;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;

/**
 * What a transaction's redo has told of one row, up to some change. Columns go by their index in the plan.
 *
 * @param id of the row within the transaction
 * @param firstKey the row's before the transaction; empty if it inserted the row
 * @param key the row's after that change
 * @param mayFollowPeer whether another transaction that commits at the same SCN may have changed the row first
 * @param known the columns whose value is in {@code values}
 * @param unlogged the columns that were written with no value in redo
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record RowTrace(
        byte[] id, byte[] firstKey, byte[] key, boolean mayFollowPeer, BitSet known, BitSet unlogged, byte[][] values) {

    static RowTrace start(long ordinal, byte[] firstKey, boolean mayFollowPeer, int columns) {
        return new RowTrace(
                Packed.number(ordinal),
                firstKey,
                firstKey,
                mayFollowPeer,
                new BitSet(),
                new BitSet(),
                new byte[columns][]);
    }

    static RowTrace unpack(ByteBuffer packed) {
        byte[][] parts = Packed.unpack(packed);
        return new RowTrace(
                parts[0],
                parts[1],
                parts[2],
                parts[3].length > 0,
                BitSet.valueOf(parts[4]),
                BitSet.valueOf(parts[5]),
                Packed.unpack(parts[6]));
    }

    byte[] pack() {
        return Packed.of(
                id,
                firstKey,
                key,
                new byte[mayFollowPeer ? 1 : 0],
                known.toByteArray(),
                unlogged.toByteArray(),
                Packed.of(values));
    }

    /** Takes in the traced columns of an after image. This trace is not to be used again. */
    RowTrace then(byte[] newKey, RowImage after, List<Column> columns, BitSet traced) {
        for (int i = traced.nextSetBit(0); i >= 0; i = traced.nextSetBit(i + 1)) {
            int column = columns.get(i).segmentColumn();
            if (after.has(column)) {
                known.set(i);
                unlogged.clear(i);
                values[i] = after.copyOf(column);
            } else if (after.isChangedUnlogged(column) || (firstKey.length == 0 && !known.get(i))) {
                known.clear(i);
                unlogged.set(i);
                values[i] = null;
            }
        }
        return new RowTrace(id, firstKey, newKey, mayFollowPeer, known, unlogged, values);
    }

    boolean isUntouched(int column) {
        return !known.get(column) && !unlogged.get(column);
    }
}
