package io.redolent.connector.event;

import java.util.concurrent.atomic.AtomicLongArray;

/** Running totals for the metrics. Any thread may read or reset them. */
public final class EventCounts {
    public enum Kind {
        CREATE,
        UPDATE,
        DELETE,
        TRUNCATE,
        SKIPPED,
        TRANSACTION
    }

    private final AtomicLongArray counts = new AtomicLongArray(Kind.values().length);

    @SuppressWarnings("EnumOrdinal") // An index that is never stored.
    void add(Kind kind) {
        counts.incrementAndGet(kind.ordinal());
    }

    @SuppressWarnings("EnumOrdinal")
    public long of(Kind kind) {
        return counts.get(kind.ordinal());
    }

    public void reset() {
        for (int i = 0; i < counts.length(); i++) {
            counts.set(i, 0);
        }
    }
}
