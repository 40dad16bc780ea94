package io.redolent.decoder;

/** A transaction's id within its container. It prints as {@code V$TRANSACTION} shows it: usn.slot.sequence. */
public record Xid(int undoSegment, int slot, long sequence) {
    @Override
    public String toString() {
        return undoSegment + "." + slot + "." + sequence;
    }
}
