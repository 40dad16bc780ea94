package io.redolent.connector.offset;

/**
 * A record's place in its commit.
 *
 * @param ordinal the change's, which the decoder keeps the same across restarts
 * @param part which of the change's records
 */
record RecordPlace(String xid, Phase phase, long ordinal, int part) {
    boolean isAtOrAfter(Phase otherPhase, long otherOrdinal, int otherPart) {
        if (phase != otherPhase) {
            return phase.compareTo(otherPhase) > 0;
        }
        return ordinal != otherOrdinal ? ordinal > otherOrdinal : part >= otherPart;
    }
}
