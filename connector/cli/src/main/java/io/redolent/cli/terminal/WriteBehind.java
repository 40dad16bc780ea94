package io.redolent.cli.terminal;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Writes on a thread of its own, since the kernel's copy can take as long as making the text. */
final class WriteBehind {
    private static final int BUFFER_BYTES = 512 << 10;
    private static final int BUFFERS = 8;

    private final WritableByteChannel channel;
    private final Queue<Future<ByteBuffer>> writes = new ArrayDeque<>();
    private final ExecutorService writer =
            new ThreadPoolExecutor(0, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> {
                Thread thread = new Thread(task, "redolent-output");
                thread.setDaemon(true);
                return thread;
            });

    /** The writer's alone. Nothing is written after a failure, so the output never has a hole. */
    private @Nullable IOException failure;

    WriteBehind(WritableByteChannel channel) {
        this.channel = channel;
    }

    /** Copies the bytes. The failure of a write is thrown by a later call. */
    void write(byte[] bytes, int length) throws IOException {
        for (int at = 0; at < length; at += BUFFER_BYTES) {
            ByteBuffer buffer = freeBuffer();
            buffer.clear().put(bytes, at, Math.min(BUFFER_BYTES, length - at)).flip();
            writes.add(writer.submit(() -> drain(buffer)));
        }
    }

    void awaitWritten() throws IOException {
        for (Future<ByteBuffer> write : writes) {
            await(write);
        }
    }

    private ByteBuffer freeBuffer() throws IOException {
        boolean reuses = !writes.isEmpty()
                && (writes.size() == BUFFERS || writes.element().isDone());
        return reuses ? await(writes.remove()) : ByteBuffer.allocateDirect(BUFFER_BYTES);
    }

    private ByteBuffer drain(ByteBuffer buffer) throws IOException {
        try {
            while (failure == null && buffer.hasRemaining()) {
                channel.write(buffer);
            }
        } catch (IOException e) {
            failure = e;
        }
        if (failure != null) {
            throw failure;
        }
        return buffer;
    }

    private static ByteBuffer await(Future<ByteBuffer> write) throws IOException {
        try {
            return write.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        }
    }
}
