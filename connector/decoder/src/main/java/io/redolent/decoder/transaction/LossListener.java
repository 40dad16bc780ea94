package io.redolent.decoder.transaction;

/** Hears of changes to a segment that cannot be read and that name no transaction. */
public interface LossListener {
    /** The interest is never {@link Interest#NONE}. */
    void lost(Interest interest, int dataObjectId, Refusal refusal);
}
