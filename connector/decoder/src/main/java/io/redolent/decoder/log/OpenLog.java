package io.redolent.decoder.log;

import io.redolent.decoder.RedoException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The checked blocks of one log, each taken from whichever copy has it intact. */
final class OpenLog {
    /** Large enough to make system calls rare, and small enough to stay in the processor's cache. */
    static final int WINDOW_BYTES = 256 * 1024;

    private static final int OLDEST_VERSION = 0x0b200000;

    private final List<LogCopy> copies = new ArrayList<>();
    private final ByteBuffer window;
    private final int blockSize;
    private LogHeader header;
    private LogHeader source;
    private long windowStart;
    private long windowEnd;
    private int readAhead;
    private @Nullable Fault fault;

    OpenLog(LogCatalog catalog, List<LogHeader> files, ByteBuffer window) {
        this.window = window;
        header = files.get(0);
        source = header;
        blockSize = header.blockSize();
        readAhead = header.isFinished() ? WINDOW_BYTES / blockSize : 1;
        if (header.version() < OLDEST_VERSION) {
            throw new RedoException("Unsupported redo: " + header.place(1) + " has compatibility version "
                    + Integer.toHexString(header.version()) + ". COMPATIBLE must be 11.2 or higher.");
        }
        for (LogHeader file : files) {
            if (file.low != header.low || file.blockSize() != blockSize || file.bigEndian() != header.bigEndian()) {
                throw new RedoException("Two different logs claim to be thread " + header.thread() + " sequence "
                        + header.sequence() + ": " + header.place(1) + " and " + file.place(1)
                        + ". Remove the one that this database did not write.");
            }
            copies.add(new LogCopy(catalog, file));
        }
    }

    /** The most complete header that any copy has shown. */
    LogHeader header() {
        return header;
    }

    /** The header of the copy that was read last. */
    LogHeader source() {
        return source;
    }

    ByteBuffer window() {
        return window;
    }

    /** Why the last block asked for is not to be had; null if it is not written yet. */
    @Nullable
    Fault fault() {
        return fault;
    }

    boolean isGone() {
        for (LogCopy copy : copies) {
            if (!copy.isGone()) {
                return false;
            }
        }
        return true;
    }

    /** Where the block is in {@link #window()} until the next call, or -1 if no copy has it. */
    int locate(long block) {
        if ((block < windowStart || block >= windowEnd) && !fetch(block)) {
            return -1;
        }
        return (int) (block - windowStart) * blockSize;
    }

    private boolean fetch(long block) {
        windowEnd = windowStart;
        fault = null;
        for (int i = 0; i < copies.size(); i++) {
            LogCopy copy = copies.get(i);
            int count = copy.read(block, readAhead, window);
            learn(copy);
            if (count > 0) {
                Collections.swap(copies, 0, i);
                source = copy.header();
                windowStart = block;
                windowEnd = block + count;
                // At the end of a live log, reading far ahead would only fetch stale blocks.
                readAhead = Math.min(2 * count, WINDOW_BYTES / blockSize);
                fault = null;
                return true;
            }
            fault = worse(fault, copy.fault());
        }
        readAhead = Math.min(readAhead, Blocks.MAX_SIZE / blockSize);
        return false;
    }

    private void learn(LogCopy copy) {
        if (!header.isFinished() && !copy.isGone()) {
            header = copy.header();
        }
    }

    /** A copy that is out of reach may yet hold the block, so that is the fault to report. */
    private static @Nullable Fault worse(@Nullable Fault first, @Nullable Fault second) {
        if (first == null || second == null) {
            return first == null ? second : first;
        }
        boolean secondSaysMore = second.kind() == Fault.Kind.UNREACHABLE || first.kind() == Fault.Kind.NO_MORE_BLOCKS;
        return secondSaysMore && first.kind() != second.kind() ? second : first;
    }

    void close() {
        for (LogCopy copy : copies) {
            copy.close();
        }
    }
}
