package dev.rowan.fanout;

import dev.rowan.contracts.scan.QueryOptions;
import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.table.Catalog;

/** Runs the fragments of each plan on the segment nodes, and the remainder in this process. */
public record ClusterDispatcher(Cluster cluster, ExchangeCounters counters) implements Dispatcher {
    @Override
    public void execute(Plan plan, Catalog catalog, QueryOptions options, Execution execution, BatchConsumer consumer) {
        try (Exchange exchange = new Exchange(cluster, counters, execution)) {
            new DistributedPlan(catalog, options, exchange).execute(plan, consumer);
            counters.merged(exchange.nanosSinceLastAnswer());
        }
    }
}
