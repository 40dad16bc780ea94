package io.redolent.decoder.transaction;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.redolent.decoder.RedoException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A scratch file that many transactions share. It is readable by its owner alone and is unlinked as soon as it is
 * open, so a crash leaves nothing behind. Its space returns when its last user lets go.
 */
final class SpillFile {
    private static final long FULL_SIZE = 64L << 20;

    private final Path directory;
    private final FileChannel channel;
    private long size;
    private int users = 1;

    SpillFile(Path directory) {
        this.directory = directory;
        try {
            Files.createDirectories(directory);
            Path file = Files.createTempFile(directory, "redolent-", ".spill");
            channel = FileChannel.open(file, READ, WRITE, DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    boolean isFull() {
        return size >= FULL_SIZE;
    }

    boolean isClosed() {
        return !channel.isOpen();
    }

    /** Returns where the bytes went. They keep the file open until a {@link #release()}. */
    long append(byte[] bytes, int length) {
        long start = size;
        try {
            ByteBuffer buffer = ByteBuffer.wrap(bytes, 0, length);
            while (buffer.hasRemaining()) {
                channel.write(buffer, start + buffer.position());
            }
        } catch (IOException e) {
            throw failure(e);
        }
        size += length;
        synchronized (this) {
            users++;
        }
        return start;
    }

    byte[] read(long start, int length) {
        ByteBuffer buffer = ByteBuffer.allocate(length);
        try {
            while (buffer.hasRemaining()) {
                if (channel.read(buffer, start + buffer.position()) < 0) {
                    throw new EOFException("the file was cut short");
                }
            }
        } catch (IOException e) {
            throw failure(e);
        }
        return buffer.array();
    }

    synchronized void release() {
        if (--users == 0) {
            close();
        }
    }

    void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private RedoException failure(IOException cause) {
        return new RedoException(
                "Cannot keep large transactions in the spill directory " + directory + " (" + cause
                        + "). Nothing is lost: make room there or choose another directory, and start again.",
                cause);
    }
}
