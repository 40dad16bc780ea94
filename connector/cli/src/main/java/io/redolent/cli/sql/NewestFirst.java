package io.redolent.cli.sql;

import com.carrotsearch.hppc.IntArrayList;
import io.redolent.cli.terminal.Output;
import io.redolent.decoder.ScratchFile;
import io.redolent.decoder.value.Utf8Buffer;
import java.io.UncheckedIOException;
import java.nio.file.Path;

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
    private final ScratchFile file =
            new ScratchFile(Path.of(System.getProperty("java.io.tmpdir")), ".undo", UncheckedIOException::new);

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
        long start = file.size();
        for (int i = batchSizes.size() - 1; i >= 0; i--) {
            start -= batchSizes.get(i);
            output.buffer().append(file.read(start, batchSizes.get(i)));
            output.flushIfFull();
        }
    }

    @Override
    public void close() {
        file.close();
    }

    private void storeBatch() {
        reversed.truncate(0);
        for (int i = entryEnds.size() - 1; i >= 0; i--) {
            int start = i == 0 ? 0 : entryEnds.get(i - 1);
            reversed.append(batch.array(), start, entryEnds.get(i) - start);
        }
        file.append(reversed.array(), reversed.size());
        batchSizes.add(reversed.size());
        batch.truncate(0);
        entryEnds.clear();
    }
}
