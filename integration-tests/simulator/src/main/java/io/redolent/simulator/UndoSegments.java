package io.redolent.simulator;

import io.redolent.simulator.log.Struct;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;

/** One container's undo segments: their transaction slots and their blocks. */
final class UndoSegments {
    private static final int SLOTS = 34;

    private final SplittableRandom random;
    private final Map<Integer, Integer> sequences = new HashMap<>();
    private final BitSet busy = new BitSet();
    private int open;
    private int blocks;

    /** A transaction's id. */
    record Slot(int usn, int slot, int sequence) {
        Struct put(Struct field, int at) {
            return field.u16(at, usn).u16(at + 2, slot).u32(at + 4, sequence);
        }

        int headerClass() {
            return 15 + 2 * usn;
        }

        int headerDba() {
            return 3 << 22 | usn * 16;
        }

        @Override
        public String toString() {
            return usn + "." + slot + "." + sequence;
        }
    }

    UndoSegments(SplittableRandom random) {
        this.random = random;
    }

    /** There are ten segments, and more once those are half full. */
    Slot take() {
        int index = busy.nextClearBit(random.nextInt(Math.max(10 * SLOTS, 2 * open)));
        busy.set(index);
        open++;
        return new Slot(index / SLOTS + 1, index % SLOTS, 65_530 + sequences.merge(index, 1, Integer::sum));
    }

    void release(Slot slot) {
        busy.clear((slot.usn() - 1) * SLOTS + slot.slot());
        open--;
    }

    int nextBlock() {
        return 3 << 22 | 1 << 21 | ++blocks % (1 << 21);
    }
}
