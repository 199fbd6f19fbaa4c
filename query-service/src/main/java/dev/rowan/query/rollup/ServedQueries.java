package dev.rowan.query.rollup;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.google.common.collect.Maps;
import com.google.common.util.concurrent.AtomicLongMap;
import dev.rowan.contracts.catalog.RollupUseStore;
import dev.rowan.engine.exec.Execution;
import dev.rowan.fanout.Dispatcher;
import dev.rowan.planner.rollup.RollupCatalog;
import dev.rowan.planner.rollup.RollupVersion;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts the queries that rollups serve. The catalog hears of them every few seconds, so no query waits for it. */
public final class ServedQueries implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ServedQueries.class);
    private static final Executor LATER = CompletableFuture.delayedExecutor(5, TimeUnit.SECONDS);

    private final RollupUseStore store;
    private final AtomicLongMap<String> unsent = AtomicLongMap.create();
    private final LoadingCache<Execution, Set<String>> counted =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build(_ -> new HashSet<>());
    private final AtomicBoolean sendIsDue = new AtomicBoolean();

    ServedQueries(RollupUseStore store) {
        this.store = store;
    }

    /** A query counts once for each rollup, however many of its plans read it. */
    public Dispatcher counting(Dispatcher dispatcher) {
        return (plan, catalog, options, execution, consumer) -> {
            for (String name : RollupVersion.readBy(plan)) {
                if (counted.get(execution).add(name)) {
                    RollupCatalog.behind(catalog).flatMap(rollups -> rollups.rollup(name)).ifPresent(this::count);
                }
            }
            dispatcher.execute(plan, catalog, options, execution, consumer);
        };
    }

    private void count(RollupVersion rollup) {
        unsent.incrementAndGet(rollup.identity());
        if (sendIsDue.compareAndSet(false, true)) {
            LATER.execute(this::close);
        }
    }

    /** By {@link RollupVersion#identity}. */
    Map<String, Long> totals() {
        send();
        return store.totals();
    }

    private synchronized void send() {
        sendIsDue.set(false);
        Map<String, Long> counts = Map.copyOf(Maps.toMap(unsent.asMap().keySet(), unsent::remove));
        if (!counts.isEmpty()) {
            store.add(counts);
        }
    }

    /** Sends what is left. Counting may go on afterwards. */
    @Override
    public void close() {
        try {
            send();
        } catch (RuntimeException e) {
            LOG.warn("Some queries are missing from the counts in sys.rollups: {}", e.toString());
        }
    }
}
