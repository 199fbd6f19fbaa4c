package dev.rowan.segments.scan;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.rowan.contracts.stream.LiveRows;
import dev.rowan.engine.segment.Segment;
import dev.rowan.engine.table.SegmentRef;
import java.util.List;

/** The live segments that queries have been told of. Each outlasts its stream's need of it by a few seconds. */
public final class LiveSegments {
    private final Cache<String, Segment> offered =
            Caffeine.newBuilder().expireAfterAccess(LiveRows.KEPT_FOR).executor(Runnable::run).build();

    public void offer(SegmentRef ref, Segment segment) {
        if (offered.getIfPresent(ref.storageKey()) == null) {
            offered.put(ref.storageKey(), segment);
        }
    }

    public void keep(List<String> storageKeys) {
        // Reading an entry starts its time anew.
        var _ = offered.getAllPresent(storageKeys);
    }

    /** Lets go of those whose time is up, which otherwise happens only as others are offered. */
    public void expire() {
        offered.cleanUp();
    }

    Segment get(SegmentRef ref) {
        Segment segment = offered.getIfPresent(ref.storageKey());
        if (segment == null) {
            throw LiveRows.moved();
        }
        return segment;
    }
}
