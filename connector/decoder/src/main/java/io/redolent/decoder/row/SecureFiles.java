package io.redolent.decoder.row;

import com.carrotsearch.hppc.IntArrayList;
import io.redolent.decoder.vector.ChangeVector;
import io.redolent.decoder.vector.LobId;
import io.redolent.decoder.vector.SecureFileWrite;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Rebuilds a SecureFile from the blocks that its extents list. */
final class SecureFiles {
    /** A full block holds this much less than its size, which is a power of two. */
    private static final int BLOCK_OVERHEAD = 132;

    private final LobWrites writes;
    private final LobId id;
    private final long changeNumber;
    private boolean lastBlockWasLoaded;

    SecureFiles(LobWrites writes, LobId id, long changeNumber) {
        this.writes = writes;
        this.id = id;
        this.changeNumber = changeNumber;
    }

    /** The value as of the change, or null if the transaction did not write all of it. */
    byte @Nullable [] content(Locator locator) {
        long length = locator.secureLength();
        IntArrayList extents = locator.hasHeaderBlock() ? extentsIn(locator.headerBlock()) : locator.extents();
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        for (int extent = 0; extent < extents.size(); extent += 2) {
            for (int i = 0; i < extents.get(extent + 1) && content.size() < length; i++) {
                byte[] block = block(extents.get(extent) + i);
                long missing = length - content.size();
                boolean full = lastBlockWasLoaded || Integer.bitCount(block.length + BLOCK_OVERHEAD) == 1;
                if (block.length == 0 || (block.length < missing && !full)) {
                    return null;
                }
                LobWrites.checkedLength((long) content.size() + block.length);
                content.write(block, 0, (int) Math.min(block.length, missing));
            }
        }
        return content.size() == length ? content.toByteArray() : null;
    }

    private IntArrayList extentsIn(int headerBlock) {
        IntArrayList further = new IntArrayList();
        IntArrayList extents = mapIn(headerBlock, further);
        for (int i = 0; i < further.size(); i++) {
            extents.addAll(mapIn(further.get(i), new IntArrayList()));
        }
        return extents;
    }

    private IntArrayList mapIn(int block, IntArrayList furtherBlocks) {
        IntArrayList extents = new IntArrayList();
        for (LobWrites.Write write : writes.toSecureBlock(block, id)) {
            if (applies(write)) {
                SecureFileWrite map = new SecureFileWrite(writes.read(write).redo());
                map.applyMap(extents);
                if (!map.furtherMapBlocks().isEmpty()) {
                    furtherBlocks.clear();
                    furtherBlocks.addAll(map.furtherMapBlocks());
                }
            }
        }
        return extents;
    }

    /** As much of the block, from its start, as is known. */
    private byte[] block(int address) {
        byte[] known = {};
        lastBlockWasLoaded = false;
        for (LobWrites.Write write : writes.toSecureBlock(address, id)) {
            if (!applies(write)) {
                continue;
            }
            ChangeVector vector = writes.read(write).redo();
            SecureFileWrite change = new SecureFileWrite(vector);
            if (change.isCompressed()) {
                return new byte[0];
            }
            if (change.dataField() != 0) {
                int start = vector.offset(change.dataField(), change.dataLength());
                known = Arrays.copyOfRange(vector.bytes(), start, start + change.dataLength());
                lastBlockWasLoaded = true;
            }
            known = withFills(known, vector, change);
        }
        return known;
    }

    private static byte[] withFills(byte[] start, ChangeVector vector, SecureFileWrite change) {
        byte[] known = start;
        for (int field = change.firstEntry(); field <= vector.fieldCount(); field = change.entryAfter(field)) {
            int code = change.code(field);
            if ((code != SecureFileWrite.FILL && code != SecureFileWrite.ZERO)
                    || change.rangeOffset(field) > known.length) {
                continue;
            }
            int from = change.rangeOffset(field);
            int to = from + change.rangeLength(field);
            known = Arrays.copyOf(known, Math.max(known.length, to));
            if (code == SecureFileWrite.FILL) {
                System.arraycopy(vector.bytes(), change.fillData(field), known, from, to - from);
            } else {
                Arrays.fill(known, from, to, (byte) 0);
            }
        }
        return known;
    }

    /** A load goes to a fresh block and may be logged late; a change in place belongs to the versions after it. */
    private boolean applies(LobWrites.Write write) {
        return !write.undoable() || write.changeNumber() < changeNumber;
    }
}
