package io.redolent.decoder.stream;

import io.redolent.decoder.dictionary.Table;
import java.util.List;

/**
 * Every commit at or below the SCN comes before this event, and every other one after it. So rows that are read as of
 * that SCN fit in here, with no gap and no overlap.
 *
 * @param tables the captured ones, as they were at that SCN
 */
public record Cut(long scn, List<Table> tables, Position position) implements StreamEvent {
    /** Asks for a cut at {@code wanted} or as soon after as can be; or, if redo ends sooner, there but not below {@code lowest}. */
    public record Request(long lowest, long wanted) {}
}
