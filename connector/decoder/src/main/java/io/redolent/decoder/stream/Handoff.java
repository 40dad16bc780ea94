package io.redolent.decoder.stream;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Passes events from the reader's thread to the consumer's in batches, and holds the reader back when it is ahead. */
final class Handoff {
    private static final int BATCH_BYTES = 256 << 10;
    private static final int BATCH_EVENTS = 512;
    private static final int MOST_BATCHES = 8;

    private final Queue<Batch> queue = new ArrayDeque<>();
    private final long byteLimit;
    private long bytesInFlight;
    private boolean finished;
    private @Nullable Throwable failure;

    // The reader's alone.
    private List<StreamEvent> filling = new ArrayList<>();
    private long fillingBytes;

    record Batch(List<StreamEvent> events, long bytes) {}

    Handoff(long byteLimit) {
        this.byteLimit = byteLimit;
    }

    void add(StreamEvent event, long bytes) throws InterruptedException {
        filling.add(event);
        fillingBytes += bytes;
        if (fillingBytes >= BATCH_BYTES || filling.size() >= BATCH_EVENTS) {
            flush();
        }
    }

    synchronized void flush() throws InterruptedException {
        publish();
        if (queue.size() >= MOST_BATCHES || bytesInFlight > byteLimit) {
            while (queue.size() > MOST_BATCHES / 2 || bytesInFlight > byteLimit) {
                wait();
            }
        }
    }

    /** What was added before a failure is still delivered. */
    synchronized void finish(@Nullable Throwable cause) {
        publish();
        finished = true;
        failure = cause;
        notifyAll();
    }

    /** Gives back the batch just consumed, and waits for another. Null if none came, or the reader has finished. */
    synchronized @Nullable Batch exchange(@Nullable Batch consumed, long waitNanos) throws InterruptedException {
        if (consumed != null) {
            bytesInFlight -= consumed.bytes();
        }
        if (queue.size() <= MOST_BATCHES / 2 + 1) {
            notifyAll();
        }
        long deadline = System.nanoTime() + waitNanos;
        for (long left = waitNanos; queue.isEmpty() && !finished && left > 0; left = deadline - System.nanoTime()) {
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
        return queue.poll();
    }

    /** Whether nothing more will come. If the reader failed, throws its failure instead. */
    synchronized boolean isDrained() {
        if (!finished || !queue.isEmpty()) {
            return false;
        }
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure instanceof RuntimeException exception) {
            throw exception;
        }
        return true;
    }

    private void publish() {
        if (!filling.isEmpty()) {
            queue.add(new Batch(filling, fillingBytes));
            bytesInFlight += fillingBytes;
            filling = new ArrayList<>();
            fillingBytes = 0;
            notifyAll();
        }
    }
}
