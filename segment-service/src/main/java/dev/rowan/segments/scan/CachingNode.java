package dev.rowan.segments.scan;

import dev.rowan.contracts.scan.Fragment;
import dev.rowan.contracts.scan.SegmentNode;
import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.plan.Plan;

/** Answers the aggregations that sit on scans from the result cache, as far as it goes. */
record CachingNode(SegmentNode uncached, ResultCache cache) implements SegmentNode {
    @Override
    public void run(Fragment fragment, Execution execution, BatchConsumer consumer) {
        boolean caches = (fragment.options().useCache() || fragment.options().populateCache())
                && fragment.segments().keySet().stream().noneMatch(table -> table.startsWith(Plan.Scan.EXTERNAL));
        uncached.run(
                caches ? new CachedFragment(fragment, uncached, cache, execution).rewrite() : fragment,
                execution,
                consumer);
    }
}
