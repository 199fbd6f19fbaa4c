package dev.rowan.contracts.scan;

import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.vector.Batch;
import java.util.List;
import java.util.Map;

/**
 * An optimized plan, or a part of one, with all that a node needs to run it.
 *
 * @param segments what the plan's scans read, by table and in order of time
 * @param inputs the rows of each {@link Plan.Input}, by name
 */
public record Fragment(
        Plan plan, Map<String, List<SegmentRef>> segments, Map<String, List<Batch>> inputs, QueryOptions options) {}
