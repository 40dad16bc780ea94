package io.redolent.decoder.transaction;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A run of whole entries of a {@link ChangeLog}, in memory or in a spill file. */
final class Chunk {
    final @Nullable Chunk previous;

    @Nullable
    Chunk next;

    int length;

    private byte @Nullable [] bytes;
    private @Nullable SpillFile file;
    private long filePosition;

    Chunk(@Nullable Chunk previous, int capacity) {
        this.previous = previous;
        this.bytes = new byte[capacity];
    }

    boolean isSpilled() {
        return bytes == null;
    }

    int capacity() {
        return bytes == null ? 0 : bytes.length;
    }

    /** A spilled chunk is read into a new array each time, so that rows may keep pointing into it. */
    byte[] bytes() {
        return bytes != null ? bytes : Objects.requireNonNull(file).read(filePosition, length);
    }

    void spill(ChangeStore store) {
        SpillFile target = store.spillFile();
        filePosition = target.append(bytes(), length);
        file = target;
        bytes = null;
        store.countSpilled(length);
    }

    void unspill(ChangeStore store) {
        bytes = bytes();
        releaseFile(store);
    }

    void releaseFile(ChangeStore store) {
        if (file != null) {
            file.release();
            file = null;
            store.countSpilled(-length);
        }
    }
}
