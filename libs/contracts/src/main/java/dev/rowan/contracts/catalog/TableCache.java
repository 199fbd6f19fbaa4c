package dev.rowan.contracts.catalog;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;

/** Keeps the newest version of each table that was read, and gets any other by its difference from that. */
public final class TableCache implements CatalogApi {
    private final CatalogFeed feed;
    private final CatalogHistory history;
    private final Map<String, Slot> tables = new ConcurrentHashMap<>();

    private static final class Slot {
        final ReentrantLock fetching = new ReentrantLock();
        volatile TableVersion newest;

        Slot(String name) {
            newest = TableVersion.empty(name);
        }
    }

    public TableCache(CatalogFeed feed, CatalogHistory history) {
        this.history = history;
        this.feed = feed;
    }

    @Override
    public long revision() {
        return feed.revision();
    }

    @Override
    public CatalogHead head() {
        CatalogHead head = feed.head();
        tables.keySet().retainAll(head.tables().keySet());
        return head;
    }

    @Override
    public long versionAt(String table, long time) {
        return history.versionAt(table, time);
    }

    @Override
    public TableSnapshot table(String name, long version) {
        Slot slot = tables.computeIfAbsent(name, Slot::new);
        TableVersion known = slot.newest;
        if (version <= known.number()) {
            return read(known, name, version).snapshot();
        }
        // Many ask for a new version at once, and the first fetch may be large.
        slot.fetching.lock();
        try {
            TableVersion read = read(slot.newest, name, version);
            if (read.number() > slot.newest.number()) {
                slot.newest = read;
            }
            return read.snapshot();
        } finally {
            slot.fetching.unlock();
        }
    }

    private TableVersion read(TableVersion known, String name, long version) {
        if (version == known.number()) {
            return known;
        }
        TableDelta delta = feed.changes(name, known.number(), version);
        if (delta.version() == known.number()) {
            return known;
        }
        return (delta.from() == 0 ? TableVersion.empty(name) : known).after(delta);
    }
}
