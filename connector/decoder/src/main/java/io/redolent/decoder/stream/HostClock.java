package io.redolent.decoder.stream;

/** Watches the host's wall clock in redo. Only its step back tells the second pass of a repeated hour from the first. */
final class HostClock {
    static final int NOT_SET_BACK = 0;

    /** Seconds by which the clocks of RAC nodes may differ. */
    private static final int SKEW = 120;

    private static final int LONGEST_REPEAT = 3 * 60 * 60;

    private int last;
    private int setBackFrom;

    HostClock(int setBackFrom) {
        this.setBackFrom = setBackFrom;
    }

    void note(int time) {
        if (time == last) {
            return;
        }
        if (last != 0 && last - time > SKEW) {
            setBackFrom = last;
        } else if (time - setBackFrom > LONGEST_REPEAT) {
            setBackFrom = NOT_SET_BACK;
        }
        last = time;
    }

    /** Reading goes back, which is no step of the clock. */
    void rewind() {
        last = 0;
    }

    /** The redo time just before a recent step back. */
    int setBackFrom() {
        return setBackFrom;
    }
}
