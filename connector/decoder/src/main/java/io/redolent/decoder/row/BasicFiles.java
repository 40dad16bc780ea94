package io.redolent.decoder.row;

import com.carrotsearch.hppc.IntIntHashMap;
import io.redolent.decoder.transaction.StoredChange;
import io.redolent.decoder.vector.BlockImage;
import io.redolent.decoder.vector.ChangeVector;
import io.redolent.decoder.vector.LobIndexEntry;
import java.io.ByteArrayOutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rebuilds a BasicFile from its pages. A page is never overwritten in place, so its address tells its version. */
final class BasicFiles {
    private BasicFiles() {}

    /** The value as of the given change, or null if the transaction did not write all of it. */
    static byte @Nullable [] content(Locator locator, LobWrites writes, LobWrites.Lob lob, long changeNumber) {
        boolean hasInode = locator.form() != Locator.Form.NO_INODE;
        long fullPages = hasInode ? locator.fullPages() : -1;
        int furtherBytes = hasInode ? locator.furtherBytes() : 0;
        IntIntHashMap indexed = new IntIntHashMap();
        for (LobWrites.Write write : lob.indexEntries) {
            StoredChange change = writes.read(write);
            LobIndexEntry entry = new LobIndexEntry(change.undo(), change.redo());
            if (!hasInode && entry.hasLength()) {
                fullPages = entry.fullPages();
                furtherBytes = entry.furtherBytes();
            }
            boolean replaces = !hasInode || write.changeNumber() < changeNumber;
            for (int i = 0; i < entry.pageCount(); i++) {
                if (replaces || indexed.get(entry.firstPage() + i) == 0) {
                    indexed.put(entry.firstPage() + i, entry.pageAddress(i));
                }
            }
        }
        long pageCount = fullPages + (furtherBytes > 0 ? 1 : 0);
        if (fullPages < 0 || pageCount > lob.pages.size()) {
            return null;
        }
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        for (int number = 0; number < pageCount; number++) {
            int listed = hasInode ? locator.pageAddress(number) : 0;
            List<LobWrites.Write> candidates = lob.pages.getOrDefault(number, List.of());
            int address = listed != 0 ? listed : indexed.get(number);
            LobWrites.Write write = address != 0 ? lastTo(address, candidates) : writes.onlyOwn(candidates);
            if (write == null) {
                return null;
            }
            ChangeVector page = writes.read(write).redo();
            int length = number < fullPages ? Math.max(0, page.length(1) - BlockImage.PAGE_DATA) : furtherBytes;
            LobWrites.checkedLength((long) content.size() + length);
            content.write(page.bytes(), page.offset(1, BlockImage.PAGE_DATA + length) + BlockImage.PAGE_DATA, length);
        }
        return content.toByteArray();
    }

    private static LobWrites.@Nullable Write lastTo(int address, List<LobWrites.Write> candidates) {
        for (int i = candidates.size() - 1; i >= 0; i--) {
            if (candidates.get(i).block() == address) {
                return candidates.get(i);
            }
        }
        return null;
    }
}
