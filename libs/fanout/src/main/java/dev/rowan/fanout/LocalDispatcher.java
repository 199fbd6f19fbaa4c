package dev.rowan.fanout;

/** For a process that owns every segment: the whole plan runs on its own node, neither split nor encoded. */
public record LocalDispatcher(SegmentNode node) implements Dispatcher {
    @Override
    public void execute(Plan plan, Catalog catalog, QueryOptions options, Execution execution, BatchConsumer consumer) {
        node.run(new Fragment(plan, Timeline.segmentsRead(plan, catalog), Map.of(), options), execution, consumer);
    }
}
