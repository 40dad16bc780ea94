package io.redolent.cli.sql;

import io.redolent.decoder.row.RowChange;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Orders statements so that no row takes a key before its owner has given it up, and so that the reverse holds too.
 *
 * <p>{@code SET id = id + 1} logs the row with key 1 taking 2 before the row with key 2 takes 3. Run in that order, the
 * first statement breaks the constraint, or the second changes both rows. Rows that pass keys round in a ring, as in a
 * swap, have no such order, and must change in one statement. All else stays in the order of redo.
 */
final class KeyOrder {
    interface Receiver {
        void statement(String text);

        void ring(List<KeyMove> moves);
    }

    private record Address(int dataObjectId, int block, int slot) {}

    private static final class Step {
        final String text;

        @Nullable
        KeyMove move;

        @Nullable
        Address row;

        /** The step that frees the key which this one takes. */
        @Nullable
        Step awaited;

        @Nullable
        Step waiter;

        /** Only on the last step of a ring. */
        List<KeyMove> ring = List.of();

        boolean isPlaced;
        boolean isReached;
        boolean isSent;

        Step(String text) {
            this.text = text;
        }
    }

    private final List<Step> steps = new ArrayList<>();
    private final Map<ByteBuffer, Step> arrivals = new HashMap<>();
    private final Map<ByteBuffer, Step> departures = new HashMap<>();

    void add(String statement) {
        steps.add(new Step(statement));
    }

    void add(String statement, KeyMove move, RowChange row) {
        Step step = new Step(statement);
        step.move = move;
        step.row = new Address(row.dataObjectId(), row.headBlock(), row.headSlot());
        steps.add(step);

        ByteBuffer oldKey = move.plan().keyOf(row.before());
        Step arrival = arrivals.remove(oldKey);
        if (arrival != null && !step.row.equals(arrival.row)) {
            arrival.awaited = step;
        } else {
            departures.put(oldKey, step);
        }
        ByteBuffer newKey = move.plan().keyOf(row.after());
        step.awaited = departures.remove(newKey);
        arrivals.put(newKey, step);
    }

    void sendTo(Receiver receiver) {
        linkWaiters();
        findRings();
        for (Step step : steps) {
            step.isReached = true;
            if (!step.ring.isEmpty()) {
                receiver.ring(step.ring);
            } else if (step.awaited == null || step.awaited.isSent) {
                for (Step ready = step; ready != null && ready.isReached; ready = ready.waiter) {
                    receiver.statement(ready.text);
                    ready.isSent = true;
                }
            }
        }
    }

    private void linkWaiters() {
        for (Step step : steps) {
            if (step.awaited != null) {
                step.awaited.waiter = step;
            }
        }
    }

    /** No step has two waiters, so each lies on a chain from one that awaits nothing, or else on a ring. */
    private void findRings() {
        for (Step step : steps) {
            if (step.awaited == null) {
                place(step);
            }
        }
        for (int i = steps.size() - 1; i >= 0; i--) {
            if (!steps.get(i).isPlaced) {
                steps.get(i).ring = place(steps.get(i));
            }
        }
    }

    private static List<KeyMove> place(Step first) {
        List<KeyMove> moves = new ArrayList<>();
        for (Step step = first; step != null && !step.isPlaced; step = step.waiter) {
            step.isPlaced = true;
            if (step.move != null) {
                moves.add(step.move);
            }
        }
        return moves;
    }
}
