package dev.rowan.query.run;

import dev.rowan.contracts.access.Caller;
import dev.rowan.contracts.scan.QueryOptions;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.error.RowanException.Category;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import dev.rowan.fanout.Dispatcher;
import dev.rowan.planner.rollup.RollupScans;
import dev.rowan.service.connection.Watchdog;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Starts queries, and knows those that are running. */
public final class QueryRunner {
    private final Engine engine;
    private final LastKnownCatalog catalogs;
    private final Dispatcher dispatcher;
    private final Watchdog watchdog;
    private final LiveCatalog live;
    /** With the {@link System#nanoTime} of its start. */
    private final Map<RunningQuery, Long> running = new ConcurrentHashMap<>();

    public QueryRunner(Engine engine, LastKnownCatalog catalogs, Dispatcher dispatcher, Watchdog watchdog) {
        this(engine, catalogs, dispatcher, watchdog, (committed, _) -> committed);
    }

    QueryRunner(Engine engine, LastKnownCatalog catalogs, Dispatcher dispatcher, Watchdog watchdog, LiveCatalog live) {
        this.live = live;
        this.engine = engine;
        this.catalogs = catalogs;
        this.dispatcher = dispatcher;
        this.watchdog = watchdog;
    }

    /**
     * Starts the query's clock. Call it on the request's thread, after reading the request's body.
     *
     * @param context of which the keys that control how a query runs are read here
     */
    public RunningQuery start(String queryId, Map<String, ? extends @Nullable Object> context) {
        QueryOptions options = ContextOptions.read(context);
        boolean routes = RollupScans.routes(context);
        Supplier<CatalogView> catalog = catalogs.sourceFor(context);
        Execution execution = engine.start();
        Watchdog.Watch watch = watchdog.watch(execution, options.timeoutMillis());
        RunningQuery query =
                new RunningQuery(queryId, options, routes, execution, watch, catalog, live, dispatcher);
        running.put(query, System.nanoTime());
        execution.onClose(() -> running.remove(query));
        return query;
    }

    /** Zero if none is running. */
    Duration ageOfOldest() {
        long now = System.nanoTime();
        return Duration.ofNanos(running.values().stream().mapToLong(start -> now - start).max().orElse(0));
    }

    /** Cancels every running query with this id that the caller may cancel, and returns whether there was one. */
    public boolean cancel(String queryId) {
        boolean found = false;
        for (RunningQuery query : running.keySet()) {
            if (query.id().equals(queryId) && Caller.current().mayCancelQueryOf(query.caller())) {
                query.cancel(new RowanException(Category.CANCELED, "Query [" + queryId + "] cancelled"));
                found = true;
            }
        }
        return found;
    }
}
