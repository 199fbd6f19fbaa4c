package dev.rowan.segments.scan;

import static java.util.Objects.requireNonNull;

import dev.rowan.contracts.catalog.CatalogApi;
import dev.rowan.contracts.event.Event;
import dev.rowan.contracts.node.Node;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.segment.Segment;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.type.Field;
import dev.rowan.fanout.Placement;
import dev.rowan.service.WarmUp;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Opens the segments that are placed on this node before a query asks for them, and closes those that have gone. */
final class SegmentWarmer implements WarmUp, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SegmentWarmer.class);
    /** Catches up with lost events, and with nodes that come and go. */
    private static final Duration POLL = Duration.ofSeconds(15);
    /** How much of one table is read ahead, newest first, to have its checksums verified and its pages in memory. */
    private static final long READ_AHEAD_BYTES = 2L << 30;

    private final SegmentCache cache;
    private final CatalogApi catalog;
    private final Node self;
    private final Supplier<List<Node>> nodes;
    private final Semaphore changes = new Semaphore(0);
    private final Thread thread = Thread.ofPlatform().daemon().name("rowan-segment-warmer").unstarted(this::follow);
    private final Map<String, Warmed> tables = new HashMap<>();

    private record Warmed(long version, List<Node> nodes, List<SegmentRef> segments) {}

    SegmentWarmer(SegmentCache cache, CatalogApi catalog, Node self, Supplier<List<Node>> nodes) {
        this.cache = cache;
        this.catalog = catalog;
        this.self = self;
        this.nodes = nodes;
    }

    void onEvent(Event event) {
        if (event instanceof Event.TableChanged) {
            changes.release();
        }
    }

    @Override
    public void warmUp() {
        thread.start();
    }

    private void follow() {
        try {
            while (true) {
                try {
                    catchUp();
                } catch (RuntimeException e) {
                    LOG.debug("The catalog cannot be read, so segments open when a query needs them", e);
                }
                if (changes.tryAcquire(POLL.toMillis(), TimeUnit.MILLISECONDS)) {
                    changes.drainPermits();
                }
            }
        } catch (InterruptedException _) {
            LOG.debug("Stopped warming segments");
        }
    }

    void catchUp() {
        cache.closeEvicted();
        Map<String, Long> versions = catalog.head().tables();
        List<Node> live = nodes.get();
        for (String table : List.copyOf(tables.keySet())) {
            if (!versions.containsKey(table)) {
                forgetGone(requireNonNull(tables.remove(table)).segments(), List.of());
            }
        }
        versions.forEach((table, version) -> {
            Warmed old = tables.get(table);
            if (old == null || old.version() != version || !old.nodes().equals(live)) {
                List<SegmentRef> segments = catalog.table(table, version).table().segments();
                List<SegmentRef> fresh = forgetGone(old == null ? List.of() : old.segments(), segments);
                tables.put(table, new Warmed(version, live, segments));
                warm(old != null && old.nodes().equals(live) ? fresh : segments, live);
            }
        });
    }

    /** Returns those that are new. Versions share the segments that stay, so those are passed without being read. */
    @SuppressWarnings("ReferenceEquality")
    private List<SegmentRef> forgetGone(List<SegmentRef> old, List<SegmentRef> now) {
        Set<String> gone = new HashSet<>();
        List<SegmentRef> fresh = new ArrayList<>();
        for (int was = 0, is = 0; was < old.size() || is < now.size(); ) {
            if (was < old.size() && is < now.size() && old.get(was) == now.get(is)) {
                was++;
                is++;
            } else if (is == now.size() || (was < old.size() && old.get(was).minTime() <= now.get(is).minTime())) {
                gone.add(old.get(was++).storageKey());
            } else {
                fresh.add(now.get(is++));
            }
        }
        fresh.forEach(segment -> gone.remove(segment.storageKey()));
        gone.forEach(cache::forget);
        return fresh;
    }

    private void warm(List<SegmentRef> segments, List<Node> live) {
        long bytes = 0;
        for (SegmentRef segment : segments.reversed()) {
            // The rest of the cache is left to what queries really read.
            if (cache.size() >= cache.capacity() / 2 || Thread.currentThread().isInterrupted()) {
                return;
            }
            if (Placement.replicas(segment, live).contains(self) && cache.hasRoomFor(segment)) {
                bytes += segment.bytes();
                warm(segment, bytes <= READ_AHEAD_BYTES);
            }
        }
    }

    private void warm(SegmentRef segment, boolean readAhead) {
        try {
            Segment opened = cache.get(segment);
            for (Field field : readAhead ? opened.fields() : List.<Field>of()) {
                Segment.Column column = requireNonNull(opened.column(field.name()));
                column.values();
                column.index();
            }
        } catch (RowanException e) {
            LOG.warn("{}", e.getMessage());
        }
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
