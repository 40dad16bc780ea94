package io.redolent.decoder;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;

/**
 * A file to append to and read back. It is readable by its owner alone and is unlinked as soon as it is open, so a
 * crash leaves nothing behind.
 */
public final class ScratchFile implements AutoCloseable {
    private final FileChannel channel;
    private final Function<IOException, RuntimeException> failure;
    private long size;

    /** @param failure words each fault for the user */
    public ScratchFile(Path directory, String suffix, Function<IOException, RuntimeException> failure) {
        this.failure = failure;
        try {
            Path file = Files.createTempFile(Files.createDirectories(directory), "redolent-", suffix);
            channel = FileChannel.open(file, READ, WRITE, DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw failure.apply(e);
        }
    }

    public long size() {
        return size;
    }

    public boolean isClosed() {
        return !channel.isOpen();
    }

    /** Returns where the bytes went. */
    public long append(byte[] bytes, int length) {
        long start = size;
        try {
            ByteBuffer buffer = ByteBuffer.wrap(bytes, 0, length);
            while (buffer.hasRemaining()) {
                channel.write(buffer, start + buffer.position());
            }
        } catch (IOException e) {
            throw failure.apply(e);
        }
        size += length;
        return start;
    }

    /** Any thread may read while another appends. */
    public byte[] read(long start, int length) {
        ByteBuffer buffer = ByteBuffer.allocate(length);
        try {
            while (buffer.hasRemaining()) {
                if (channel.read(buffer, start + buffer.position()) < 0) {
                    throw new EOFException("the file was cut short");
                }
            }
        } catch (IOException e) {
            throw failure.apply(e);
        }
        return buffer.array();
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw failure.apply(e);
        }
    }
}
