package io.redolent.cli.sql;

import com.carrotsearch.hppc.IntArrayList;
import io.redolent.cli.terminal.Output;
import io.redolent.decoder.value.Utf8Buffer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/**
 * Entries of text, given back in reverse order. Each batch is reversed in memory and appended to a temporary file, and
 * the batches are then read last to first.
 */
final class NewestFirst implements AutoCloseable {
    private static final int BATCH_SIZE = 256 << 10;

    private final Utf8Buffer batch = new Utf8Buffer(2 * BATCH_SIZE);
    private final Utf8Buffer reversed = new Utf8Buffer(2 * BATCH_SIZE);
    private final IntArrayList entryEnds = new IntArrayList();
    private final IntArrayList batchSizes = new IntArrayList();
    private final FileChannel file;

    NewestFirst() {
        try {
            file = FileChannel.open(
                    Files.createTempFile("redolent-undo", ".sql"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Utf8Buffer entry() {
        return batch;
    }

    void endEntry() {
        entryEnds.add(batch.size());
        if (batch.size() >= BATCH_SIZE) {
            storeBatch();
        }
    }

    void copyTo(Output output) {
        storeBatch();
        try {
            long start = file.position();
            for (int i = batchSizes.size() - 1; i >= 0; i--) {
                ByteBuffer stored = ByteBuffer.allocate(batchSizes.get(i));
                start -= stored.capacity();
                while (stored.hasRemaining()) {
                    if (file.read(stored, start + stored.position()) < 0) {
                        throw new IOException("The temporary file of the undo script was cut short");
                    }
                }
                output.buffer().append(stored.array());
                output.flushIfFull();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void storeBatch() {
        reversed.truncate(0);
        for (int i = entryEnds.size() - 1; i >= 0; i--) {
            int start = i == 0 ? 0 : entryEnds.get(i - 1);
            reversed.append(batch.array(), start, entryEnds.get(i) - start);
        }
        ByteBuffer bytes = ByteBuffer.wrap(reversed.array(), 0, reversed.size());
        try {
            while (bytes.hasRemaining()) {
                file.write(bytes);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        batchSizes.add(reversed.size());
        batch.truncate(0);
        entryEnds.clear();
    }
}
