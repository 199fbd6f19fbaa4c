package dev.rowan.contracts.scan;

import dev.rowan.contracts.InternalPaths;
import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Execution;

/** Runs plans beside the segments. In one process it is the segment service's bean, and otherwise a client of it. */
@FunctionalInterface
public interface SegmentNode {
    /** Where a segment service takes encoded fragments. */
    String PATH = InternalPaths.ROOT + "/fragments";

    /**
     * Gives the fragment's rows to the consumer, in order and on this thread. If it returns, the consumer has had every
     * row that it wanted. A node that cannot be reached fails with the category {@code SERVICE_UNAVAILABLE}.
     */
    void run(Fragment fragment, Execution execution, BatchConsumer consumer);
}
