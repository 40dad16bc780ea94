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
    /** An index is walked a part at a time, since the load may leave this SCN long before the table's end. */
    private static final int BOUNDARIES_PER_QUERY = 100;

    private interface Work {
        void on(Session session) throws InterruptedException;
    }

    private final ConnectorSettings settings;
    private final Session model;
    private final long scn;
    private final BlockingQueue<Chunk> untaken;
    private final BlockingQueue<Chunk> unread = new LinkedBlockingQueue<>();
    private final List<Thread> threads = new ArrayList<>();

    /** The driver may turn an interrupt into a failed query. */
    private volatile boolean closed;

    /** The first table is read from {@code after} on, unless that is null. */
    ChunkReader(ConnectorSettings settings, Session model, long scn, List<TableScan> scans, byte @Nullable [][] after) {
        this.settings = settings;
        this.model = model;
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
                while (!closed) {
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
        closed = true;
        threads.forEach(Thread::interrupt);
    }

    /** A failure takes the place of the table's next chunk, and gives false. */
    private boolean divide(TableScan scan, byte @Nullable [][] after, Session session) throws InterruptedException {
        int most = scan.goesByKey() ? BOUNDARIES_PER_QUERY : Integer.MAX_VALUE;
        List<byte[][]> boundaries = new ArrayList<>();
        byte[][] from = after;
        do {
            boundaries.clear();
            try {
                session.select(scan.boundaries(from, settings.getSnapshotFetchSize(), most), scn, boundaries::add);
            } catch (RuntimeException | Error e) {
                Chunk failed = new Chunk(scan.range(from, null), true);
                failed.end(e);
                handOut(failed);
                return false;
            }
            for (byte[][] upTo : boundaries) {
                offer(new Chunk(scan.range(from, upTo), false));
                from = upTo;
            }
        } while (boundaries.size() == most);
        offer(new Chunk(scan.range(from, null), true));
        return true;
    }

    private void handOut(Chunk chunk) throws InterruptedException {
        if (closed) {
            throw new InterruptedException();
        }
        untaken.put(chunk);
    }

    private void offer(Chunk chunk) throws InterruptedException {
        handOut(chunk);
        unread.add(chunk);
    }

    private void start(Work work) {
        Thread thread = new Thread(
                () -> {
                    try (Session session = model.another()) {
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
