package io.redolent.connector.event;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/**
 * A map of a known size from 128-bit hashes to longs. A large one lives in a mapped file, so that it takes no heap.
 *
 * <pre>
 * slot   first half of the hash | second half, with the lowest bit set | value
 * </pre>
 */
public final class ScratchTable implements AutoCloseable {
    public static final long ABSENT = -1;

    private static final int LONGS_PER_SLOT = 3;
    private static final int PAGE_BITS = 18;
    private static final int PAGE_SLOTS = 1 << PAGE_BITS;
    private static final int PAGE_BYTES = PAGE_SLOTS * LONGS_PER_SLOT * Long.BYTES;

    private final long slots;
    private final LongBuffer[] pages;
    private @Nullable FileChannel file;

    public ScratchTable(long entries, Path directory) {
        slots = entries + entries / 2 + 1;
        pages = new LongBuffer[Math.toIntExact((slots + PAGE_SLOTS - 1) >> PAGE_BITS)];
        if (pages.length == 1) {
            pages[0] = LongBuffer.allocate((int) slots * LONGS_PER_SLOT);
            return;
        }
        try {
            mapPages(directory);
        } catch (IOException e) {
            close();
            throw new ConnectException(
                    "A scratch file for a large transaction's keys cannot be written in " + directory + ": " + e
                            + ". Free some space there, or set spill.directory",
                    e);
        }
    }

    public long get(long[] hash) {
        long slot = find(hash);
        return read(slot, 1) == 0 ? ABSENT : read(slot, 2);
    }

    public void put(long[] hash, long value) {
        long slot = find(hash);
        page(slot).put(index(slot), hash[0]).put(index(slot) + 1, hash[1] | 1).put(index(slot) + 2, value);
    }

    @Override
    public void close() {
        try (FileChannel mapped = file) {
            if (mapped != null && mapped.isOpen()) {
                // The mapping lasts until it is collected, and would hold the space until then.
                mapped.truncate(0);
            }
        } catch (IOException e) {
            throw new ConnectException("A scratch file cannot be removed", e);
        }
    }

    private void mapPages(Path directory) throws IOException {
        Path path = Files.createTempFile(Files.createDirectories(directory), "redolent-keys", null);
        FileChannel channel = FileChannel.open(path, READ, WRITE, DELETE_ON_CLOSE);
        file = channel;
        ByteBuffer zeros = ByteBuffer.allocate(PAGE_BYTES);
        for (int i = 0; i < pages.length; i++) {
            // Written out first: a full disk is an exception here, but a crash in a mapped page.
            for (zeros.clear(); zeros.hasRemaining(); ) {
                channel.write(zeros);
            }
            pages[i] = channel.map(FileChannel.MapMode.READ_WRITE, (long) i * PAGE_BYTES, PAGE_BYTES)
                    .asLongBuffer();
        }
    }

    private long find(long[] hash) {
        long slot = (hash[0] >>> 1) % slots;
        while (read(slot, 1) != 0 && (read(slot, 0) != hash[0] || read(slot, 1) != (hash[1] | 1))) {
            slot = slot + 1 == slots ? 0 : slot + 1;
        }
        return slot;
    }

    private long read(long slot, int member) {
        return page(slot).get(index(slot) + member);
    }

    private LongBuffer page(long slot) {
        return pages[(int) (slot >> PAGE_BITS)];
    }

    private static int index(long slot) {
        return (int) (slot & (PAGE_SLOTS - 1)) * LONGS_PER_SLOT;
    }
}
