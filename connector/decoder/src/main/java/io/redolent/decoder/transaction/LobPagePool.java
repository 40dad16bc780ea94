package io.redolent.decoder.transaction;

import io.redolent.decoder.log.RedoRecord;
import io.redolent.decoder.vector.BlockImage;
import io.redolent.decoder.vector.ChangeVector;
import io.redolent.decoder.vector.LobId;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * BasicFile pages name no transaction, so they wait here until one that commits has a row with their LOB's id. Pages of
 * work that was rolled back are never claimed. Dropping a page too early makes its LOB "not logged", never wrong.
 */
public final class LobPagePool {
    /** A page may be written before its transaction begins, but not by this many seconds. */
    private static final int EARLIEST_PAGE = 600;

    private static final int EXPIRY_INTERVAL = 60;

    private final Map<Key, Pages> pool = new LinkedHashMap<>();
    private final ChangeStore store;
    private int expiredAt;

    private record Key(int containerId, LobId lobId) {}

    private static final class Pages {
        final ChangeLog log;
        final Anchor anchor;
        int lastTime;

        /** Once set, only a transaction that began before it can own the pages. */
        @Nullable
        Anchor ownerBeganBy;

        Pages(ChangeLog log, Anchor anchor) {
            this.log = log;
            this.anchor = anchor;
        }

        void discard() {
            log.seal();
            log.release();
        }
    }

    LobPagePool(ChangeStore store) {
        this.store = store;
    }

    public boolean isEmpty() {
        return pool.isEmpty();
    }

    /** Gives the LOB's pages, if there are any, to a transaction that has ended. */
    public void claim(LobId lobId, Transaction owner) {
        Pages pages = pool.remove(new Key(owner.containerId, lobId));
        if (pages != null) {
            owner.ownLobWrites(pages.log).seal();
        }
    }

    @Nullable
    Anchor oldest() {
        return pool.isEmpty() ? null : pool.values().iterator().next().anchor;
    }

    void add(RedoRecord record, ChangeVector page, Anchor anchor) {
        Pages pages = pool.computeIfAbsent(
                new Key(page.containerId(), BlockImage.lobId(page)), key -> new Pages(store.newLog(), anchor));
        pages.lastTime = record.time();
        pages.ownerBeganBy = null;
        pages.log.append(record, 0, false, null, page);
    }

    /** Now and then, drops the pages that no open or future transaction can own. */
    void expire(int time, OpenTransactions open) {
        if (Math.abs(time - expiredAt) < EXPIRY_INTERVAL) {
            return;
        }
        expiredAt = time;
        Anchor here = open.here();
        Transaction oldestOpen = open.oldest();
        for (Iterator<Pages> all = pool.values().iterator(); all.hasNext(); ) {
            Pages pages = all.next();
            if (pages.ownerBeganBy == null && time - pages.lastTime > EARLIEST_PAGE) {
                pages.ownerBeganBy = here;
            }
            if (pages.ownerBeganBy != null
                    && (oldestOpen == null || oldestOpen.anchor.order() > pages.ownerBeganBy.order())) {
                pages.discard();
                all.remove();
            }
        }
    }

    void discardAll() {
        pool.values().forEach(Pages::discard);
        pool.clear();
    }
}
