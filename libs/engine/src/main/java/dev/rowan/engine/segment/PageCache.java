package dev.rowan.engine.segment;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Bounds the heap that expanded dictionary pages take. Dictionaries hold their own pages, so a hit costs nothing here.
 * Victims are random, because repeated scans of more than fits would defeat any order by age.
 */
final class PageCache {
    static final PageCache OF_PROCESS = new PageCache(Runtime.getRuntime().maxMemory() / 5);

    private static final int ENTRY_OVERHEAD = 160;
    private static final int MIN_SWEEP = 1 << 14;

    private final long capacity;
    private final List<Entry> entries = new ArrayList<>();
    private long used;
    private int sweepAt = MIN_SWEEP;

    /** The weak reference lets a dropped segment be unmapped. */
    private record Entry(WeakReference<StoredDictionary> owner, int page, long bytes) {}

    PageCache(long capacity) {
        this.capacity = capacity;
    }

    synchronized boolean hasRoom() {
        return used < capacity - capacity / 64;
    }

    synchronized void admit(WeakReference<StoredDictionary> owner, int page, long bytes) {
        if (entries.size() >= sweepAt) {
            sweep();
        }
        used += bytes + ENTRY_OVERHEAD;
        while (used > capacity && !entries.isEmpty()) {
            Collections.swap(entries, ThreadLocalRandom.current().nextInt(entries.size()), entries.size() - 1);
            Entry victim = entries.removeLast();
            used -= victim.bytes() + ENTRY_OVERHEAD;
            StoredDictionary dictionary = victim.owner().get();
            if (dictionary != null) {
                dictionary.evict(victim.page());
            }
        }
        entries.add(new Entry(owner, page, bytes));
    }

    /** Forgets the pages of segments that are gone, of which a stream leaves many each second. */
    private void sweep() {
        entries.removeIf(entry -> entry.owner().refersTo(null));
        used = entries.stream().mapToLong(entry -> entry.bytes() + ENTRY_OVERHEAD).sum();
        sweepAt = Math.max(MIN_SWEEP, 2 * entries.size());
    }
}
