package io.redolent.decoder.transaction;

import io.redolent.decoder.RedoException;
import io.redolent.decoder.ScratchFile;
import java.nio.file.Path;

/** A scratch file that many transactions share. Its space returns when its last user lets go. */
final class SpillFile {
    private static final long FULL_SIZE = 64L << 20;

    private final ScratchFile file;
    private int users = 1;

    SpillFile(Path directory) {
        file = new ScratchFile(
                directory,
                ".spill",
                cause -> new RedoException(
                        "Cannot keep large transactions in the spill directory " + directory + " (" + cause
                                + "). Nothing is lost: make room there or choose another directory, and start again.",
                        cause));
    }

    boolean isFull() {
        return file.size() >= FULL_SIZE;
    }

    boolean isClosed() {
        return file.isClosed();
    }

    /** Returns where the bytes went. They keep the file open until a {@link #release()}. */
    long append(byte[] bytes, int length) {
        long start = file.append(bytes, length);
        synchronized (this) {
            users++;
        }
        return start;
    }

    byte[] read(long start, int length) {
        return file.read(start, length);
    }

    synchronized void release() {
        if (--users == 0) {
            close();
        }
    }

    void close() {
        file.close();
    }
}
