package io.redolent.connector.load;

import io.redolent.connector.config.ConnectorSettings;
import io.redolent.connector.jdbc.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * Reads tables as of one SCN. One thread divides them into chunks and several read those, but chunks are handed out in
 * order, so that one place in one table says all that is sent.
 */
final class ChunkReader implements AutoCloseable {
    private interface Work {
        void on(Session session) throws InterruptedException;
    }

    private final ConnectorSettings settings;
    private final long scn;
    private final BlockingQueue<Chunk> untaken;
    private final BlockingQueue<Chunk> unread = new LinkedBlockingQueue<>();
    private final List<Thread> threads = new ArrayList<>();

    /** The first table is read from {@code after} on, unless that is null. */
    ChunkReader(ConnectorSettings settings, long scn, List<TableScan> scans, byte @Nullable [][] after) {
        this.settings = settings;
        this.scn = scn;
        untaken = new ArrayBlockingQueue<>(settings.getSnapshotMaxThreads());
        start(session -> {
            boolean divided = true;
            for (int i = 0; divided && i < scans.size(); i++) {
                divided = divide(scans.get(i), i == 0 ? after : null, session);
            }
        });
        for (int i = 0; i < settings.getSnapshotMaxThreads(); i++) {
            start(session -> {
                while (!Thread.interrupted()) {
                    unread.take().read(session, scn);
                }
            });
        }
    }

    /** Each table has at least one. */
    Chunk next() throws InterruptedException {
        return untaken.take();
    }

    /** A query that is under way ends with its next rows. */
    @Override
    public void close() {
        threads.forEach(Thread::interrupt);
    }

    /** A failure takes the place of the table's first chunk, and gives false. */
    private boolean divide(TableScan scan, byte @Nullable [][] after, Session session) throws InterruptedException {
        List<byte[][]> boundaries = new ArrayList<>();
        try {
            session.select(scan.boundaries(after, settings.getSnapshotFetchSize()), scn, boundaries::add);
        } catch (RuntimeException | Error e) {
            Chunk failed = new Chunk(scan.range(after, null), true);
            failed.end(e);
            untaken.put(failed);
            return false;
        }
        byte[][] from = after;
        for (byte[][] upTo : boundaries) {
            offer(new Chunk(scan.range(from, upTo), false));
            from = upTo;
        }
        offer(new Chunk(scan.range(from, null), true));
        return true;
    }

    private void offer(Chunk chunk) throws InterruptedException {
        untaken.put(chunk);
        unread.add(chunk);
    }

    private void start(Work work) {
        Thread thread = new Thread(
                () -> {
                    try (Session session = new Session(settings)) {
                        work.on(session);
                    } catch (InterruptedException e) {
                        Thread.currentThread().interrupt();
                    }
                },
                "redolent-load-" + settings.getLogicalName() + "-" + threads.size());
        thread.setDaemon(true);
        threads.add(thread);
        thread.start();
    }
}
