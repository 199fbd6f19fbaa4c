package dev.rowan.query.run;

import dev.rowan.contracts.access.Caller;
import dev.rowan.contracts.scan.QueryOptions;
import dev.rowan.contracts.stream.LiveRows;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.PlanExecutor;
import dev.rowan.fanout.Dispatcher;
import dev.rowan.planner.optimize.Optimizer;
import dev.rowan.service.connection.Watchdog;
import java.io.IOException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One query, from before it is planned until its last row is sent. For the thread that started it. */
public final class RunningQuery implements AutoCloseable {
    private static final int MAX_RESTARTS = 5;

    private final String id;
    private final Caller caller = Caller.current();
    private final QueryOptions options;
    private final boolean routes;
    private final Execution execution;
    private final Watchdog.Watch watch;
    private final Supplier<CatalogView> catalogs;
    private final LiveCatalog live;
    private final Dispatcher dispatcher;
    private @Nullable CatalogView catalog;

    RunningQuery(
            String id,
            QueryOptions options,
            boolean routes,
            Execution execution,
            Watchdog.Watch watch,
            Supplier<CatalogView> catalogs,
            LiveCatalog live,
            Dispatcher dispatcher) {
        this.id = id;
        this.options = options;
        this.routes = routes;
        this.execution = execution;
        this.watch = watch;
        this.catalogs = catalogs;
        this.live = live;
        this.dispatcher = dispatcher;
    }

    public String id() {
        return id;
    }

    /** The versions that this query sees. A table that has not changed is the same object from query to query. */
    public CatalogView catalog() {
        if (catalog == null) {
            catalog = live.over(catalogs.get(), execution).guardedFor(caller);
        }
        return catalog;
    }

    /** Plans and sends an answer. It must throw only while nothing has been sent. */
    @FunctionalInterface
    public interface Answer {
        void send() throws IOException;
    }

    /** Begins again with a newer catalog if the live rows that go with this one are no longer to be had. */
    public void answer(Answer answer) throws IOException {
        for (int restarts = 0; ; restarts++) {
            try {
                answer.send();
                return;
            } catch (RowanException e) {
                restartAfter(e, restarts);
            }
        }
    }

    /** The same for work that only looks at the catalog, such as planning a write. */
    public <T> T read(Function<CatalogView, T> reader) {
        for (int restarts = 0; ; restarts++) {
            try {
                return reader.apply(catalog());
            } catch (RowanException e) {
                restartAfter(e, restarts);
            }
        }
    }

    private void restartAfter(RowanException failure, int restarts) {
        if (!LiveRows.hasMoved(failure) || restarts == MAX_RESTARTS) {
            throw failure;
        }
        catalog = null;
    }

    /** Optimizes and runs plans, as many as the query needs. */
    public PlanExecutor executor() {
        return (plan, consumer) -> {
            CatalogView stored = catalog().unguarded();
            Plan optimized = Optimizer.optimize(plan, stored, routes);
            checkpoint();
            dispatcher.execute(optimized, stored, options.withTimeout(watch.remainingMillis()), execution, consumer);
        };
    }

    /** Throws if the query is cancelled or out of time. For long work outside of plans. */
    public void checkpoint() {
        watch.checkTimeout();
        execution.checkpoint();
    }

    /** Any thread may call it. */
    public void cancel(RowanException reason) {
        execution.cancel(reason);
    }

    /** Waits for the client, and meanwhile claims no share of the cores. */
    public void pauseWhile(Runnable waiting) {
        execution.engine().pause(execution, waiting);
    }

    Caller caller() {
        return caller;
    }

    @Override
    public void close() {
        execution.close();
    }
}
