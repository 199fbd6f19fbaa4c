package dev.rowan.segments.scan;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.rowan.connectors.storage.DeepStorage;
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
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The segments that this node has open. Each is one memory mapping, of which Linux allows a process 65,530 by default,
 * so both those that are kept and those that wait to be unmapped are bounded.
 */
public final class SegmentCache {
    private static final int MAX_OPEN = 20_000;
    /** An open segment takes some kilobytes for its columns, and all of them should take a small part of the heap. */
    private static final int HEAP_PER_OPEN_SEGMENT = 64 << 10;
    private static final int MAX_AWAITING_UNMAP = 15_000;

    private final DeepStorage storage;
    private final Path folder;
    private final int capacity;
    private final Cache<String, Segment> open;
    private final AtomicLong released = new AtomicLong();

    public SegmentCache(DeepStorage storage, Path folder, int capacity) {
        this.storage = storage;
        this.folder = folder;
        this.capacity = capacity;
        this.open = Caffeine.newBuilder()
                .maximumSize(capacity)
                .executor(Runnable::run)
                .<String, Segment>removalListener((_, _, _) -> noteReleased())
                .build();
    }

    static int capacityFor(long heapBytes) {
        return (int) Math.min(MAX_OPEN, heapBytes / HEAP_PER_OPEN_SEGMENT);
    }

    int capacity() {
        return capacity;
    }

    public Segment get(SegmentRef segment) {
        Segment cached = open.getIfPresent(segment.id());
        return cached != null ? cached : open.get(segment.id(), _ -> load(segment));
    }

    /** Files that are not open yet are opened in parallel. */
    List<SegmentSlice> slices(List<SegmentRef> segments, Execution execution) {
        List<SegmentRef> missing = new ArrayList<>();
        for (SegmentRef segment : segments) {
            if (!open.asMap().containsKey(segment.id())) {
                missing.add(segment);
            }
        }
        if (!missing.isEmpty()) {
            execution.parallel(missing.size(), () -> job -> {
                get(missing.get(job));
                return true;
            });
        }
        List<SegmentSlice> slices = new ArrayList<>(segments.size());
        for (SegmentRef segment : segments) {
            slices.add(new SegmentSlice(get(segment), segment.visible()));
        }
        return slices;
    }

    void forget(String segmentId) {
        open.invalidate(segmentId);
    }

    long size() {
        return open.estimatedSize();
    }

    private Segment load(SegmentRef segment) {
        try {
            return Segment.open(storage.fetch(segment.storageKey(), folder));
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
