package io.redolent.cli.stats;

import io.redolent.decoder.row.RowChange;

/** Counts of row changes, and the bytes of their redo and undo. */
final class Tally {
    long inserts;
    long updates;
    long deletes;
    long redoBytes;

    void add(RowChange.Kind kind, int bytes) {
        switch (kind) {
            case INSERT -> inserts++;
            case UPDATE -> updates++;
            case DELETE -> deletes++;
        }
        redoBytes += bytes;
    }

    void add(Tally other) {
        inserts += other.inserts;
        updates += other.updates;
        deletes += other.deletes;
        redoBytes += other.redoBytes;
    }

    long changes() {
        return inserts + updates + deletes;
    }
}
