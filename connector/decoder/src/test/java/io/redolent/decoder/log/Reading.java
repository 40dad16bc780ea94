package io.redolent.decoder.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.redolent.decoder.RedoException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Collects the numbers of a {@link Site}'s records, with the read point of each. */
final class Reading implements AutoCloseable {
    final RedoLogs logs;
    final RecordReader reader;
    final List<Integer> numbers = new ArrayList<>();
    final List<ReadPoint> points = new ArrayList<>();

    Reading(RedoLogs logs, RecordReader reader) {
        this.logs = logs;
        this.reader = reader;
    }

    /** Takes what can be had now, and returns all numbers so far. */
    List<Integer> drain() {
        while (reader.next()) {
            RedoRecord record = reader.record();
            int firstField = record.vectorsOffset() + (record.version() >= 0x0c100000 ? 32 : 24) + 8;
            numbers.add(Bytes.i32(record.bytes(), firstField, record.bigEndian()));
            points.add(reader.readPoint());
        }
        return numbers;
    }

    /** As {@link #drain()}, once the reader has had time to see every file that is there. */
    List<Integer> settle() throws InterruptedException {
        for (int i = 0; i < 2; i++) {
            Thread.sleep(25);
            logs.headers();
            drain();
        }
        return numbers;
    }

    void awaitExactly(List<Integer> expected) throws InterruptedException {
        await(expected.size());
        assertThat(numbers).isEqualTo(expected);
    }

    private void await(int records) throws InterruptedException {
        long deadline = System.nanoTime() + Duration.ofSeconds(30).toNanos();
        while (drain().size() < records && System.nanoTime() < deadline) {
            reader.awaitMore();
        }
    }

    /** The message of the error that reading on must end in. */
    String failure() {
        return assertThrows(RedoException.class, this::drain).getMessage();
    }

    String awaitFailure() {
        return assertThrows(RedoException.class, () -> await(Integer.MAX_VALUE)).getMessage();
    }

    @Override
    public void close() {
        logs.close();
    }
}
