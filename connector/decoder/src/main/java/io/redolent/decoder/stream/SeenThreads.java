package io.redolent.decoder.stream;

import io.redolent.decoder.RedoException;
import io.redolent.decoder.log.RedoRecord;
import java.util.ArrayList;
import java.util.List;

/**
 * The RAC threads that have had redo since the first SCN. A resumed stream takes all before its position as sent, which
 * is untrue of a thread whose logs the earlier run never saw.
 */
final class SeenThreads {
    private final boolean inherited;
    private List<Long> threads;
    private int lastThread = -1;

    SeenThreads(List<Long> earlier) {
        threads = earlier;
        inherited = !earlier.isEmpty();
    }

    void note(RedoRecord record, boolean takenAsSent) {
        if (record.thread() != lastThread) {
            lastThread = record.thread();
            if (!threads.contains((long) lastThread)) {
                add(record, takenAsSent);
            }
        }
    }

    List<Long> list() {
        return threads;
    }

    private void add(RedoRecord record, boolean takenAsSent) {
        if (takenAsSent && inherited) {
            throw new RedoException("Thread " + record.thread() + " was found too late: " + record.place()
                    + " has its redo at SCN " + record.scn() + ", which the stored position has passed without it."
                    + " List every RAC thread in redo.threads, and start again from that SCN.");
        }
        List<Long> more = new ArrayList<>(threads);
        more.add((long) record.thread());
        more.sort(null);
        threads = List.copyOf(more);
    }
}
