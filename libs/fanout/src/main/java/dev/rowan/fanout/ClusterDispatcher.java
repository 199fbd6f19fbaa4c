package dev.rowan.fanout;

import dev.rowan.contracts.scan.QueryOptions;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.table.Catalog;
import java.util.concurrent.atomic.AtomicBoolean;

/** Runs the fragments of each plan on the segment nodes, and the remainder in this process. */
public record ClusterDispatcher(Cluster cluster, ExchangeCounters counters) implements Dispatcher {
    @Override
    public void execute(Plan plan, Catalog catalog, QueryOptions options, Execution execution, BatchConsumer consumer) {
        try (Exchange exchange = new Exchange(cluster, counters, execution)) {
            while (true) {
                Execution attempt = execution.part(Integer.MAX_VALUE);
                execution.onClose(attempt::close);
                AtomicBoolean answered = new AtomicBoolean();
                try {
                    new DistributedPlan(catalog, options, exchange, attempt).execute(plan, batch -> {
                        answered.setPlain(true);
                        return consumer.accept(batch);
                    });
                    counters.merged(exchange.nanosSinceLastAnswer());
                    return;
                } catch (RowanException e) {
                    // Merges and sorts give no row before they have all. Each attempt avoids one more node.
                    if (!Exchange.hasLostRows(e) || answered.getPlain()) {
                        throw e;
                    }
                }
                counters.retried();
                exchange.stopCalls();
                attempt.close();
            }
        }
    }
}
