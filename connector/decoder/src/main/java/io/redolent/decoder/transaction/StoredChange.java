package io.redolent.decoder.transaction;

import io.redolent.decoder.RedoAddress;
import io.redolent.decoder.log.RedoRecord;
import io.redolent.decoder.vector.ChangeVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over the entries of a {@link ChangeLog}. An entry is an undo vector, a redo vector or both, as logged.
 *
 * <pre>
 *  0 length   4 ordinal   8 SCN   16 sequence   20 block   24 thread, offset   28 format, unknown   32 undo's length
 * 36 the undo, the redo, and the length again, for walking back
 * </pre>
 */
public final class StoredChange {
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int HEADER = 36;
    private static final int TRAILER = 4;
    private static final int UNKNOWN = 0x100;

    private final ChangeVector undo = new ChangeVector();
    private final ChangeVector redo = new ChangeVector();
    private @Nullable Chunk chunk;
    private byte[] bytes = {};
    private int at;
    private int length;
    private boolean hasUndo;
    private boolean hasRedo;

    /** An entry's place, to come back to. */
    public static final class Bookmark {
        private final @Nullable Chunk chunk;
        private final int at;

        private Bookmark(@Nullable Chunk chunk, int at) {
            this.chunk = chunk;
            this.at = at;
        }
    }

    static int lengthOf(@Nullable ChangeVector undo, @Nullable ChangeVector redo) {
        return HEADER + lengthOf(undo) + lengthOf(redo) + TRAILER;
    }

    static void write(
            byte[] to,
            int at,
            RedoRecord record,
            int ordinal,
            boolean unknown,
            @Nullable ChangeVector undo,
            @Nullable ChangeVector redo) {
        int length = lengthOf(undo, redo);
        INT.set(to, at, length);
        INT.set(to, at + 4, ordinal);
        INT.set(to, at + 8, (int) record.scn());
        INT.set(to, at + 12, (int) (record.scn() >>> 32));
        INT.set(to, at + 16, (int) record.sequence());
        INT.set(to, at + 20, (int) record.block());
        INT.set(to, at + 24, record.thread() << 16 | record.blockOffset());
        INT.set(to, at + 28, ChangeVector.formatOf(record) | (unknown ? UNKNOWN : 0));
        INT.set(to, at + 32, lengthOf(undo));
        int end = copy(redo, to, copy(undo, to, at + HEADER));
        INT.set(to, end, length);
    }

    /** Moves to before the first entry. */
    public void open(@Nullable ChangeLog log) {
        enter(log == null ? null : log.firstChunk());
    }

    public boolean next() {
        at += length;
        if (chunk != null && at == chunk.length) {
            enter(chunk.next);
        }
        if (chunk == null) {
            length = 0;
            return false;
        }
        wrap();
        return true;
    }

    public Bookmark bookmark() {
        return new Bookmark(chunk, at);
    }

    public void seek(Bookmark bookmark) {
        if (bookmark.chunk != chunk) {
            enter(bookmark.chunk);
        }
        at = bookmark.at;
        wrap();
    }

    public boolean hasUndo() {
        return hasUndo;
    }

    public boolean hasRedo() {
        return hasRedo;
    }

    public ChangeVector undo() {
        return undo;
    }

    public ChangeVector redo() {
        return redo;
    }

    /** Counts all of the transaction's changes, kept or not, so it does not depend on what is captured. */
    public long ordinal() {
        return unsigned(4);
    }

    /** Whether the dictionary lacked the object when the change was read. */
    public boolean wasUnknown() {
        return (word(28) & UNKNOWN) != 0;
    }

    public long scn() {
        return unsigned(12) << 32 | unsigned(8);
    }

    /** The entry's sequence and block, for {@link #address(long, int)}. */
    public long packedBlock() {
        return unsigned(16) << 32 | unsigned(20);
    }

    public int packedThreadAndOffset() {
        return word(24);
    }

    public static RedoAddress address(long packedBlock, int packedThreadAndOffset) {
        return new RedoAddress(
                packedThreadAndOffset >>> 16,
                packedBlock >>> 32,
                packedBlock & 0xffffffffL,
                packedThreadAndOffset & 0xffff);
    }

    public RedoAddress address() {
        return address(packedBlock(), packedThreadAndOffset());
    }

    /** The bytes of undo and redo, with a few of our own. */
    public int length() {
        return length;
    }

    void wrapLast(Chunk last) {
        enter(last);
        at = last.length - (int) INT.get(bytes, last.length - TRAILER);
        wrap();
    }

    private void enter(@Nullable Chunk next) {
        chunk = next;
        if (next != null) {
            bytes = next.bytes();
        }
        at = 0;
        length = 0;
    }

    private void wrap() {
        length = word(0);
        int format = word(28) & 0xff;
        int redoAt = at + HEADER + word(32);
        int end = at + length - TRAILER;
        hasUndo = redoAt > at + HEADER;
        hasRedo = end > redoAt;
        if (hasUndo) {
            undo.wrap(bytes, at + HEADER, redoAt, format);
        }
        if (hasRedo) {
            redo.wrap(bytes, redoAt, end, format);
        }
    }

    private int word(int offset) {
        return (int) INT.get(bytes, at + offset);
    }

    private long unsigned(int offset) {
        return Integer.toUnsignedLong(word(offset));
    }

    private static int lengthOf(@Nullable ChangeVector vector) {
        return vector == null ? 0 : vector.end() - vector.start();
    }

    private static int copy(@Nullable ChangeVector vector, byte[] to, int at) {
        if (vector != null) {
            System.arraycopy(vector.bytes(), vector.start(), to, at, lengthOf(vector));
        }
        return at + lengthOf(vector);
    }
}
