package io.redolent.decoder.log;

import java.util.List;

/** Where to read again from. A thread that is not listed is read from the log that holds {@code scn}. */
public record ReadPoint(Incarnation incarnation, long scn, List<LwnAddress> threads) {
    public ReadPoint {
        threads = List.copyOf(threads);
    }
}
