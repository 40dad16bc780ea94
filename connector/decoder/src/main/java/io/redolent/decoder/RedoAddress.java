package io.redolent.decoder;

/** Where a redo record starts: the offset counts bytes from the start of the block. */
public record RedoAddress(int thread, long sequence, long block, int offset) {
    @Override
    public String toString() {
        return "thread " + thread + " sequence " + sequence + " block " + block + " offset " + offset;
    }
}
