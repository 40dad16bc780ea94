package io.redolent.cli.terminal;

import io.redolent.decoder.value.Utf8Buffer;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.util.Locale;

/** Results, as UTF-8 whatever the locale. Writers append to its buffer, which goes out in large writes. */
public final class Output {
    /** Whoever read the output has gone, which is no fault. */
    public static final class ClosedPipeException extends RuntimeException {}

    private static final int WRITE_SIZE = 256 << 10;

    private final WritableByteChannel channel;
    private final WriteBehind writes;
    private final Utf8Buffer buffer = new Utf8Buffer(2 * WRITE_SIZE);

    public Output(WritableByteChannel channel) {
        this.channel = channel;
        this.writes = new WriteBehind(channel);
    }

    public Utf8Buffer buffer() {
        return buffer;
    }

    public void line(String text) {
        buffer.append(text).append('\n');
        flushIfFull();
    }

    public void format(String pattern, Object... values) {
        line(String.format(Locale.ROOT, pattern, values));
    }

    public void flushIfFull() {
        if (buffer.size() >= WRITE_SIZE) {
            send(false);
        }
    }

    /** Returns once everything is written. */
    public void flush() {
        send(true);
    }

    private void send(boolean waits) {
        int size = buffer.size();
        buffer.truncate(0);
        try {
            writes.write(buffer.array(), size);
            if (waits) {
                writes.awaitWritten();
            }
        } catch (IOException e) {
            throw isPipe()
                    ? new ClosedPipeException()
                    : new CommandException("Cannot write the output: " + e.getMessage(), e);
        }
    }

    /** The system's message for a closed pipe depends on the locale, but only a pipe has no position. */
    private boolean isPipe() {
        try {
            return channel instanceof FileChannel file && file.position() < 0;
        } catch (IOException e) {
            return true;
        }
    }
}
