package io.redolent.decoder.stream;

import io.redolent.decoder.log.RedoRecord;
import org.jspecify.annotations.Nullable;

/** Divides redo that is read again from redo that is new. Once crossed it stays so, until reading goes back. */
final class Boundary {
    private @Nullable RecordMark mark;
    private boolean markIsOld;

    /** Everything before the mark is old, and so is the marked record if {@code markIsOld}. */
    void set(RecordMark mark, boolean markIsOld) {
        this.mark = mark;
        this.markIsOld = markIsOld;
    }

    void advanceTo(RedoRecord record) {
        if (mark != null && mark.compareTo(record) < (markIsOld ? 0 : 1)) {
            mark = null;
        }
    }

    /** Whether nothing old is left once all redo below the SCN is read, though no new record may have come. */
    boolean isBelow(long scn) {
        return mark == null || mark.scn() < scn;
    }

    boolean isCrossed() {
        return mark == null;
    }
}
