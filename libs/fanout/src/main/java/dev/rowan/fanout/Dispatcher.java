package dev.rowan.fanout;

import dev.rowan.contracts.scan.QueryOptions;
import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.table.Catalog;

/** Runs optimized plans wherever the segments are. */
@FunctionalInterface
public interface Dispatcher {
    /** Gives the plan's rows to the consumer, in order and on this thread. */
    void execute(Plan plan, Catalog catalog, QueryOptions options, Execution execution, BatchConsumer consumer);
}
