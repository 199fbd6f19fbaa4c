package dev.rowan.query.run;

import dev.rowan.contracts.scan.QueryOptions;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.PlanExecutor;
import dev.rowan.fanout.Dispatcher;
import dev.rowan.planner.optimize.Optimizer;
import dev.rowan.service.connection.Watchdog;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One query, from before it is planned until its last row is sent. For the thread that started it. */
public final class RunningQuery implements AutoCloseable {
    private final String id;
    private final QueryOptions options;
    private final boolean routes;
    private final Execution execution;
    private final Watchdog.Watch watch;
    private final Supplier<CatalogView> catalogs;
    private final Dispatcher dispatcher;
    private @Nullable CatalogView catalog;

    RunningQuery(
            String id,
            QueryOptions options,
            boolean routes,
            Execution execution,
            Watchdog.Watch watch,
            Supplier<CatalogView> catalogs,
            Dispatcher dispatcher) {
        this.id = id;
        this.options = options;
        this.routes = routes;
        this.execution = execution;
        this.watch = watch;
        this.catalogs = catalogs;
        this.dispatcher = dispatcher;
    }

    public String id() {
        return id;
    }

    /** The versions that this query sees. A table that has not changed is the same object from query to query. */
    public CatalogView catalog() {
        if (catalog == null) {
            catalog = catalogs.get();
        }
        return catalog;
    }

    /** Optimizes and runs plans, as many as the query needs. */
    public PlanExecutor executor() {
        return (plan, consumer) -> {
            Plan optimized = Optimizer.optimize(plan, catalog(), routes);
            checkpoint();
            dispatcher.execute(optimized, catalog(), options.withTimeout(watch.remainingMillis()), execution, consumer);
        };
    }

    /** Throws if the query is cancelled or out of time. For long work outside of plans. */
    public void checkpoint() {
        watch.checkTimeout();
        execution.checkpoint();
    }

    Execution execution() {
        return execution;
    }

    @Override
    public void close() {
        execution.close();
    }
}
