package io.redolent.decoder.transaction;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Holds the changes of all open transactions under one memory limit, and moves the largest to disk beyond it. */
public final class ChangeStore implements AutoCloseable {
    private final long memoryLimit;
    private final Path spillDirectory;
    private final List<ChangeLog> growing = new ArrayList<>();
    private final List<SpillFile> files = new ArrayList<>();
    private final AtomicLong spilledBytes = new AtomicLong();
    private @Nullable SpillFile current;
    private long bufferedBytes;

    public ChangeStore(long memoryLimit, Path spillDirectory) {
        this.memoryLimit = memoryLimit;
        this.spillDirectory = spillDirectory;
    }

    public long bufferedBytes() {
        return bufferedBytes;
    }

    public long spilledBytes() {
        return spilledBytes.get();
    }

    @Override
    public void close() {
        for (SpillFile file : files) {
            file.close();
        }
    }

    ChangeLog newLog() {
        ChangeLog log = new ChangeLog(this, growing.size());
        growing.add(log);
        return log;
    }

    void forget(ChangeLog log) {
        ChangeLog moved = growing.remove(growing.size() - 1);
        if (moved != log) {
            moved.indexInStore = log.indexInStore;
            growing.set(moved.indexInStore, moved);
        }
        bufferedBytes -= log.bufferedBytes();
    }

    void countBuffered(long bytes) {
        bufferedBytes += bytes;
    }

    void countSpilled(long bytes) {
        spilledBytes.addAndGet(bytes);
    }

    /** Frees a quarter of the limit at a time, so that the search for large logs is rare. */
    void enforceLimit() {
        if (bufferedBytes <= memoryLimit) {
            return;
        }
        long target = memoryLimit - memoryLimit / 4;
        while (bufferedBytes > target) {
            long average = bufferedBytes / growing.size();
            for (int i = 0; i < growing.size() && bufferedBytes > target; i++) {
                if (growing.get(i).bufferedBytes() >= average) {
                    growing.get(i).spill();
                }
            }
        }
    }

    SpillFile spillFile() {
        if (current != null && !current.isFull()) {
            return current;
        }
        SpillFile next = new SpillFile(spillDirectory);
        if (current != null) {
            current.release();
        }
        files.removeIf(SpillFile::isClosed);
        files.add(next);
        current = next;
        return next;
    }
}
