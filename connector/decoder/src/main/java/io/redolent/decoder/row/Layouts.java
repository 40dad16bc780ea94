package io.redolent.decoder.row;

import org.jspecify.annotations.Nullable;

/** The tables of one transaction's changes. */
public interface Layouts {
    /**
     * Null if the changes to this object are not wanted.
     *
     * @param segment whether the id is a data object id, from a direct-path block
     * @param wasUnknown whether the dictionary lacked it when the change was read
     */
    @Nullable
    RowLayout of(int id, boolean segment, boolean wasUnknown);

    /** Names an object in a message. */
    String describe(int id, boolean segment);
}
