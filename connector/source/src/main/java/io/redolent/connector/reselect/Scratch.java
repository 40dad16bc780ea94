package io.redolent.connector.reselect;

import io.redolent.connector.event.ScratchTable;
import io.redolent.decoder.ScratchFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/** Entries by hash, for one commit. They are appended to a log, of which only the tail is in memory. */
final class Scratch implements AutoCloseable {
    private static final int FIRST_TAIL_BYTES = 1024;

    private final ScratchTable places;
    private final Path directory;
    private final int tailLimit;
    private ByteBuffer tail = ByteBuffer.allocate(FIRST_TAIL_BYTES);
    private @Nullable ScratchFile file;
    private long bytesInFile;

    Scratch(long hashes, int tailLimit, Path directory) {
        this.places = new ScratchTable(hashes, directory);
        this.tailLimit = tailLimit;
        this.directory = directory;
    }

    /** Stores the entry once, under each of the hashes. */
    void put(byte[] entry, long[]... hashes) {
        makeRoom(Integer.BYTES + entry.length);
        for (long[] hash : hashes) {
            places.put(hash, bytesInFile + tail.position());
        }
        tail.putInt(entry.length).put(entry);
    }

    void remove(long[] hash) {
        places.put(hash, ScratchTable.ABSENT);
    }

    boolean has(long[] hash) {
        return places.get(hash) != ScratchTable.ABSENT;
    }

    @Nullable
    ByteBuffer get(long[] hash) {
        long place = places.get(hash);
        return place == ScratchTable.ABSENT
                ? null
                : read(place + Integer.BYTES, read(place, Integer.BYTES).getInt());
    }

    @Override
    public void close() {
        try (places) {
            if (file != null) {
                file.close();
            }
        }
    }

    private ByteBuffer read(long place, int length) {
        if (file != null && place < bytesInFile) {
            return ByteBuffer.wrap(file.read(place, length));
        }
        return ByteBuffer.allocate(length)
                .put(tail.array(), (int) (place - bytesInFile), length)
                .flip();
    }

    private void makeRoom(int bytes) {
        if (tail.position() > tailLimit - bytes) {
            writeTail();
        }
        if (tail.remaining() < bytes) {
            int capacity = Math.max(tail.position() + bytes, Math.min(tailLimit, 2 * tail.capacity()));
            tail = ByteBuffer.allocate(capacity).put(tail.flip());
        }
    }

    private void writeTail() {
        if (file == null) {
            file = new ScratchFile(directory, ".rows", this::unusable);
        }
        file.append(tail.array(), tail.position());
        bytesInFile = file.size();
        tail.clear();
    }

    private ConnectException unusable(IOException cause) {
        return new ConnectException(
                "A scratch file for a large transaction's rows cannot be used in " + directory + ": " + cause
                        + ". Free some space there, or set spill.directory",
                cause);
    }
}
