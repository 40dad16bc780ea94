package io.redolent.decoder.log;

/** Redo that was passed over on request. When whole logs are missing, {@code blocks} is 0. */
public record SkippedRange(int thread, long sequence, long firstBlock, long blocks, String reason) {
    @Override
    public String toString() {
        String range = blocks == 0 ? "" : " blocks " + firstBlock + " to " + (firstBlock + blocks - 1);
        return "thread " + thread + " sequence " + sequence + range + ": " + reason;
    }
}
