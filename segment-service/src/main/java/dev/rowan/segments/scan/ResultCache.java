package dev.rowan.segments.scan;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.stats.CacheStats;
import dev.rowan.engine.time.Interval;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The partial results of aggregations over single segments. Segments never change, so an entry is never stale. */
final class ResultCache {
    private static final int ENTRY_OVERHEAD = 256;
    private static final int INTERVAL_BYTES = 40;
    private static final int MAX_REMEMBERED_AGGREGATIONS = 10_000;

    private final long maxBytes;
    private final Cache<Key, byte[]> results;
    /** Whether each aggregation that has been seen is worth caching, as far as is known. */
    private final Cache<String, Boolean> worthwhile =
            Caffeine.newBuilder().maximumSize(MAX_REMEMBERED_AGGREGATIONS).executor(Runnable::run).build();

    /**
     * Names one result.
     *
     * @param aggregation a digest of the plan without its time range
     * @param times the part of the time range in which the segment has visible rows
     */
    record Key(String aggregation, String segmentId, List<Interval> times) {}

    ResultCache(long maxBytes) {
        this.maxBytes = maxBytes;
        this.results = Caffeine.newBuilder()
                .maximumWeight(maxBytes)
                .recordStats()
                .<Key, byte[]>weigher((key, rows) -> ENTRY_OVERHEAD + key.times().size() * INTERVAL_BYTES + rows.length)
                .executor(Runnable::run)
                .build();
    }

    long maxBytes() {
        return maxBytes;
    }

    /** False the first time, so that a query that is asked only once pays nothing, and after {@link #giveUp}. */
    boolean admits(String aggregation, boolean remember) {
        Boolean known = worthwhile.getIfPresent(aggregation);
        if (known == null && remember) {
            worthwhile.asMap().putIfAbsent(aggregation, true);
        }
        return known != null && known;
    }

    /** For an aggregation with so many groups that merging them costs as much as reading the rows. */
    void giveUp(String aggregation) {
        worthwhile.put(aggregation, false);
    }

    byte @Nullable [] get(Key key) {
        return results.getIfPresent(key);
    }

    void put(Key key, byte[] rows) {
        results.put(key, rows);
    }

    CacheStats statistics() {
        return results.stats();
    }

    long size() {
        return results.estimatedSize();
    }
}
