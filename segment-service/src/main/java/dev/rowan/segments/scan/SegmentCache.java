package dev.rowan.segments.scan;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.rowan.connectors.storage.DeepStorage;
import dev.rowan.connectors.storage.DiskCache;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.error.RowanException.Category;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.scan.SegmentSlice;
import dev.rowan.engine.segment.Segment;
import dev.rowan.engine.table.SegmentRef;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The segments that this node has open. Each is one memory mapping, of which Linux allows a process 65,530 by default,
 * so both those that are kept and those that wait to be unmapped are bounded.
 */
public final class SegmentCache {
    private static final int MAX_OPEN = 20_000;
    /** An open segment takes some kilobytes for its columns, and all of them should take a small part of the heap. */
    private static final int HEAP_PER_OPEN_SEGMENT = 64 << 10;
    private static final int MAX_AWAITING_UNMAP = 15_000;
    /** Evicted files may go on taking this share of the disk cache, or this many bytes if that is more. */
    private static final int LINGERING_SHARE = 8;
    private static final long MIN_LINGERING_BYTES = 256L << 20;

    private final DeepStorage storage;
    private final @Nullable DiskCache disk;
    private final int capacity;
    private final Function<Path, Segment> opener;
    /** By storage key. */
    private final Cache<String, Segment> open;
    private final Queue<String> evicted = new ConcurrentLinkedQueue<>();
    private final AtomicLong evictedBytes = new AtomicLong();
    private final AtomicLong opens = new AtomicLong();
    private final AtomicLong released = new AtomicLong();
    private final LiveSegments live = new LiveSegments();

    public SegmentCache(DeepStorage storage, int capacity) {
        this(storage, capacity, Segment::open);
    }

    SegmentCache(DeepStorage storage, int capacity, Function<Path, Segment> opener) {
        this.opener = opener;
        this.storage = storage;
        this.disk = storage.cache().orElse(null);
        this.capacity = capacity;
        this.open = Caffeine.newBuilder()
                .maximumSize(capacity)
                .executor(Runnable::run)
                .<String, Segment>removalListener((_, _, _) -> noteReleased())
                .build();
        if (disk != null) {
            // Only noted, as this happens while another segment is being opened.
            disk.onEviction((key, bytes) -> {
                evicted.add(key);
                evictedBytes.addAndGet(bytes);
            });
        }
    }

    static int capacityFor(long heapBytes) {
        return (int) Math.min(MAX_OPEN, heapBytes / HEAP_PER_OPEN_SEGMENT);
    }

    int capacity() {
        return capacity;
    }

    public LiveSegments live() {
        return live;
    }

    public Segment get(SegmentRef segment) {
        if (segment.live()) {
            return live.get(segment);
        }
        Segment found = ifOpen(segment);
        if (found == null) {
            found = open.get(segment.storageKey(), _ -> load(segment));
            closeEvicted();
        }
        return found;
    }

    /** A file that has turned out damaged is given up, so that it is read from deep storage again. */
    private @Nullable Segment ifOpen(SegmentRef segment) {
        Segment found = open.getIfPresent(segment.storageKey());
        if (found == null || found.isIntact()) {
            return found;
        }
        if (disk != null) {
            disk.distrust(segment.storageKey());
        }
        open.asMap().remove(segment.storageKey(), found);
        return null;
    }

    /** Files that are not open yet are opened in parallel. The slices stay valid whatever is evicted meanwhile. */
    List<SegmentSlice> slices(List<SegmentRef> segments, Execution execution) {
        SegmentSlice[] slices = new SegmentSlice[segments.size()];
        List<Integer> missing = new ArrayList<>();
        for (int i = 0; i < slices.length; i++) {
            SegmentRef segment = segments.get(i);
            Segment cached = segment.live() ? live.get(segment) : ifOpen(segment);
            if (cached == null) {
                missing.add(i);
                continue;
            }
            slices[i] = new SegmentSlice(cached, segment.visible());
            if (disk != null) {
                disk.touch(segment.storageKey());
            }
        }
        if (!missing.isEmpty()) {
            execution.parallel(missing.size(), () -> job -> {
                SegmentRef segment = segments.get(missing.get(job));
                slices[missing.get(job)] = new SegmentSlice(get(segment), segment.visible());
                return true;
            });
        }
        return Arrays.asList(slices);
    }

    /** Whether opening the segment would push no other off the disk. */
    boolean hasRoomFor(SegmentRef segment) {
        return disk == null || disk.hasRoomFor(segment.storageKey(), segment.bytes());
    }

    public void forget(String storageKey) {
        open.invalidate(storageKey);
    }

    /** Lets go of the files that have left the disk cache, whose space comes back only when they are unmapped. */
    void closeEvicted() {
        for (String key = evicted.poll(); key != null; key = evicted.poll()) {
            forget(key);
        }
        long lingering = evictedBytes.get();
        if (disk != null && lingering > Math.max(disk.capacity() / LINGERING_SHARE, MIN_LINGERING_BYTES)
                && evictedBytes.compareAndSet(lingering, 0)) {
            System.gc();
        }
    }

    long size() {
        return open.estimatedSize();
    }

    long opens() {
        return opens.get();
    }

    private Segment load(SegmentRef segment) {
        opens.incrementAndGet();
        try {
            return storage.fetch(segment.storageKey(), opener);
        } catch (IOException | UncheckedIOException e) {
            // Another node may have a copy, or a better way to deep storage.
            String message = "Segment [%s] cannot be read from deep storage: %s".formatted(segment.id(), e);
            throw new RowanException(Category.SERVICE_UNAVAILABLE, message, Map.of(), e);
        }
    }

    /** Only the collector unmaps a file, and a roomy heap gives it no reason to run. */
    private void noteReleased() {
        if (released.incrementAndGet() % MAX_AWAITING_UNMAP == 0) {
            System.gc();
        }
    }
}
