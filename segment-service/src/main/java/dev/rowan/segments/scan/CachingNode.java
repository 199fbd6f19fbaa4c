package dev.rowan.segments.scan;

/** Answers the aggregations that sit on scans from the result cache, as far as it goes. */
record CachingNode(SegmentNode uncached, ResultCache cache) implements SegmentNode {
    @Override
    public void run(Fragment fragment, Execution execution, BatchConsumer consumer) {
        boolean caches = fragment.options().useCache() || fragment.options().populateCache();
        uncached.run(
                caches ? new CachedFragment(fragment, uncached, cache, execution).rewrite() : fragment,
                execution,
                consumer);
    }
}
