package dev.rowan.fanout;

import dev.rowan.contracts.scan.Fragment;
import dev.rowan.contracts.scan.QueryOptions;
import dev.rowan.contracts.scan.SegmentNode;
import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.table.Catalog;
import java.util.Map;

/** For a process that owns every segment: the whole plan runs on its own node, neither split nor encoded. */
public record LocalDispatcher(SegmentNode node) implements Dispatcher {
    @Override
    public void execute(Plan plan, Catalog catalog, QueryOptions options, Execution execution, BatchConsumer consumer) {
        node.run(new Fragment(plan, SegmentTimes.segmentsRead(plan, catalog), Map.of(), options), execution, consumer);
    }
}
