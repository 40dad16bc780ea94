package io.redolent.decoder.log;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One write of the log writer, without its block headers, and its valid records in order of change. It has a part for
 * each strand. A part starts a fresh block, with a record whose header goes on:
 *
 * <pre>
 * 24 u16 number of this part    28 u32 blocks in this part    64 u32 time
 * 26 u16 number of parts        40 scn lowest SCN
 * </pre>
 */
final class Lwn {
    static final int MAX_RECORD_BYTES = 32 << 20;

    /** Growing the buffer holds two copies for a moment, so a small heap lowers the limit. */
    static final long MAX_BYTES = Math.min(1L << 30, Runtime.getRuntime().maxMemory() / 4);

    private static final int SUB_SCN_BITS = 16;

    private final RecordOrder order = new RecordOrder();
    private byte[] bytes = new byte[64 * 1024];
    private @Nullable Fault fault;
    private boolean bigEndian;
    private int payloadSize;
    private long firstBlock;
    private int blocks;
    private int parts;
    private long baseScn;
    private long highKey;
    private int time;

    /** Reads the LWN that starts at the block. If that fails, {@link #fault()} says why. */
    boolean load(OpenLog log, long block) {
        bigEndian = log.header().bigEndian();
        payloadSize = log.header().blockSize() - Blocks.HEADER_SIZE;
        firstBlock = block;
        blocks = 0;
        parts = 1;
        highKey = 0;
        fault = null;
        order.clear();
        for (int part = 0; part < parts; part++) {
            if (!loadPart(log, part)) {
                order.clear();
                return false;
            }
        }
        order.sort();
        return true;
    }

    /** Why the last load failed; null if the LWN is not wholly written yet. */
    @Nullable
    Fault fault() {
        return fault;
    }

    int blocks() {
        return blocks;
    }

    int count() {
        return order.count();
    }

    long scn(int index) {
        return baseScn + (order.key(index) >> SUB_SCN_BITS);
    }

    /** The highest SCN of any record, valid or not. Later LWNs of the thread hold none below it. */
    long highScn() {
        return baseScn + (highKey >> SUB_SCN_BITS);
    }

    void bind(RedoRecord record, LogHeader source) {
        record.enter(bytes, source, firstBlock, time);
    }

    void show(RedoRecord record, int index) {
        record.moveTo(order.offset(index), scn(index), index);
    }

    private boolean loadPart(OpenLog log, int part) {
        int start = blocks * payloadSize;
        int at = append(log);
        if (at < 0) {
            return false;
        }
        boolean opensPart = Blocks.firstRecord(log.window(), at) == Blocks.HEADER_SIZE
                && RedoRecord.opensLwn(bytes, start)
                && Bytes.u16(bytes, start + 24, bigEndian) == part;
        if (!opensPart) {
            return malformed(log, start, "part " + part + " of a log write should start here");
        }
        if (part == 0) {
            parts = Bytes.u16(bytes, start + 26, bigEndian);
            baseScn = Bytes.scn(bytes, start + 40, bigEndian);
            time = Bytes.i32(bytes, start + 64, bigEndian);
        }
        long partBlocks = Bytes.u32(bytes, start + 28, bigEndian);
        if (parts == 0
                || parts != Bytes.u16(bytes, start + 26, bigEndian)
                || partBlocks == 0
                || baseScn == Bytes.NO_SCN) {
            return malformed(log, start, "the header of a log write is impossible");
        }
        return appendRest(log, start, blocks + partBlocks - 1) && findRecords(log, start, blocks * payloadSize);
    }

    private boolean appendRest(OpenLog log, int start, long total) {
        if (log.header().isFinished() && firstBlock + total > log.header().blocks()) {
            return malformed(log, start, "a log write of " + total + " blocks runs past the end of the log");
        }
        if (total * payloadSize > MAX_BYTES) {
            return malformed(
                    log,
                    start,
                    "a log write of " + total * payloadSize + " bytes is over the limit of " + MAX_BYTES
                            + " (a quarter of the Java heap, and at most 1 GiB)");
        }
        while (blocks < total) {
            if (append(log) < 0) {
                return false;
            }
        }
        return true;
    }

    /** Copies the next block's payload. The buffer grows only for blocks that exist, whatever a header claims. */
    private int append(OpenLog log) {
        int at = log.locate(firstBlock + blocks);
        if (at < 0) {
            fault = log.fault();
            return at;
        }
        int end = blocks * payloadSize;
        if (end + payloadSize > bytes.length) {
            bytes = Arrays.copyOf(bytes, (int) Math.min(2L * bytes.length, MAX_BYTES + payloadSize));
        }
        ByteBuffer window = log.window();
        window.get(at + Blocks.HEADER_SIZE, bytes, end, payloadSize);
        blocks++;
        return at;
    }

    private boolean findRecords(OpenLog log, int start, int end) {
        int at = start;
        int blockEnd = start;
        while (at < end) {
            while (blockEnd <= at) {
                blockEnd += payloadSize;
            }
            int length = blockEnd - at < RedoRecord.HEADER_SIZE ? 0 : Bytes.i32(bytes, at, bigEndian);
            if (length == 0 && at != start) {
                at = blockEnd;
                continue;
            }
            if (length < RedoRecord.headerSize(bytes, at) || length % 4 != 0 || length > end - at) {
                return malformed(log, at, "a record has the impossible length " + Integer.toUnsignedString(length));
            }
            if (length > MAX_RECORD_BYTES) {
                return malformed(log, at, "a record of " + length + " bytes is over the limit of " + MAX_RECORD_BYTES);
            }
            add(at);
            at += length;
        }
        return true;
    }

    /** A record has only the low 48 bits of its SCN. Shifting their distance from the LWN's SCN drops the rest. */
    private void add(int at) {
        long distance = RedoRecord.lowScnBits(bytes, at, bigEndian) - baseScn;
        long key = distance << SUB_SCN_BITS | RedoRecord.subScn(bytes, at, bigEndian);
        highKey = Math.max(highKey, key);
        if (RedoRecord.isValid(bytes, at)) {
            order.add(key, at);
        }
    }

    private boolean malformed(OpenLog log, int at, String problem) {
        fault = Fault.badBlock(
                "Unreadable redo in " + log.source().place(firstBlock + at / payloadSize) + ": " + problem);
        return false;
    }
}
