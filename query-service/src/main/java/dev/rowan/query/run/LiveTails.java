package dev.rowan.query.run;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.rowan.contracts.stream.LiveRows;
import dev.rowan.contracts.stream.StreamOwner;
import dev.rowan.contracts.stream.StreamOwners;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Execution;
import dev.rowan.service.ErrorReply;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Fetches the tails of streams from their owners, and has them kept for the queries that run long. */
final class LiveTails implements LiveCatalog, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LiveTails.class);
    private static final Duration KEEP_EVERY = LiveRows.KEPT_FOR.dividedBy(4);
    private static final Duration ASK_AGAIN = Duration.ofSeconds(1);

    private final CatalogCache catalogs;
    private final StreamOwners owners;
    private final RecoveryWaits waits;
    private final Set<Held> held = ConcurrentHashMap.newKeySet();
    /** The catalog names a dead owner until another takes over, which nobody does if the stream has been stopped. */
    private final Cache<StreamOwner, Boolean> lost =
            Caffeine.newBuilder().expireAfterWrite(ASK_AGAIN).executor(Runnable::run).build();
    private final ExecutorService calls = Executors.newVirtualThreadPerTaskExecutor();
    private final AtomicBoolean keeping = new AtomicBoolean();

    /** Equal only to itself. */
    private static final class Held {
        final String node;
        final LiveRows.Tail tail;

        Held(String node, LiveRows.Tail tail) {
            this.node = node;
            this.tail = tail;
        }
    }

    LiveTails(CatalogCache catalogs, StreamOwners owners, RecoveryWaits.Recovery recovery) {
        this.waits = new RecoveryWaits(recovery, calls);
        this.catalogs = catalogs;
        this.owners = owners;
    }

    @Override
    public CatalogView over(CatalogView committed, Execution execution) {
        return committed.streams().isEmpty()
                ? committed
                : committed.with(new QueryTails(committed, table -> segmentsOf(table, committed, execution)));
    }

    private List<LiveRows.Segments> segmentsOf(String table, CatalogView committed, Execution execution) {
        List<LiveRows.Claim> claims = claimsOn(table, committed);
        List<FutureTask<LiveRows.Tail>> tails = claims.stream()
                .filter(claim -> lost.getIfPresent(claim.owner()) == null)
                .map(claim -> new FutureTask<>(() -> tail(table, claim, execution)))
                .toList();
        tails.stream().skip(1).forEach(calls::execute);
        tails.stream().limit(1).forEach(FutureTask::run);
        try {
            List<LiveRows.Segments> segments = new ArrayList<>();
            boolean whole = tails.size() == claims.size();
            for (FutureTask<LiveRows.Tail> tail : tails) {
                segments.addAll(tail.get().segments());
                whole &= tail.get().whole();
            }
            if (whole) {
                waits.recovered(table);
            }
            return segments;
        } catch (ExecutionException e) {
            throw ErrorReply.of(e).toException();
        } catch (InterruptedException _) {
            throw RowanException.interrupted();
        } finally {
            tails.forEach(tail -> tail.cancel(true));
        }
    }

    private LiveRows.Tail tail(String table, LiveRows.Claim claim, Execution execution) {
        Runnable stillCurrent = () -> {
            execution.checkpoint();
            if (claimsOn(table, catalogs.current()).stream().noneMatch(
                    now -> now.owner().equals(claim.owner()) && now.partitions() == claim.partitions())) {
                throw LiveRows.moved();
            }
        };
        String node = claim.owner().node();
        LiveRows.Tail tail;
        do {
            tail = owners.ask(node, rows -> rows.tail(claim), stillCurrent).orElse(LiveRows.Tail.UNSERVED);
        } while (!tail.whole() && becomesWhole(table, claim, stillCurrent, execution));
        if (tail.served()) {
            hold(new Held(node, tail), execution);
        } else {
            // Nobody has those rows, and Kafka will give them again when the stream goes on.
            lost.put(claim.owner(), true);
        }
        return tail;
    }

    /** Waits while lost rows are read again. Mostly that gives them a new owner, and then the query restarts. */
    private boolean becomesWhole(String table, LiveRows.Claim claim, Runnable stillCurrent, Execution execution) {
        stillCurrent.run();
        List<StreamOwner> whole = waits.await(table, execution);
        stillCurrent.run();
        return whole.contains(claim.owner());
    }

    private static List<LiveRows.Claim> claimsOn(String table, CatalogView catalog) {
        return LiveRows.Claim.in(catalog.streams().getOrDefault(table, List.of()), catalog.revision());
    }

    private void hold(Held tail, Execution execution) {
        held.add(tail);
        execution.onClose(() -> held.remove(tail));
        if (!keeping.getAndSet(true)) {
            calls.execute(this::keepHeld);
        }
    }

    private void keepHeld() {
        try {
            while (true) {
                Thread.sleep(KEEP_EVERY);
                Map<String, Set<String>> byNode = new HashMap<>();
                held.forEach(some -> some.tail.segments().forEach(segments -> segments.refs().forEach(
                        ref -> byNode.computeIfAbsent(some.node, _ -> new HashSet<>()).add(ref.storageKey()))));
                byNode.forEach((node, keys) -> calls.execute(() -> keep(node, List.copyOf(keys))));
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private void keep(String node, List<String> keys) {
        try {
            owners.ask(node, rows -> {
                rows.keep(keys);
                return true;
            }, () -> { });
        } catch (RuntimeException e) {
            LOG.debug("A query may have to restart, as its live segments were not kept", e);
        }
    }

    @Override
    public void close() {
        calls.shutdownNow();
    }
}
