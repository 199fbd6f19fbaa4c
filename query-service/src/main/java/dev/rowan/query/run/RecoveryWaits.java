package dev.rowan.query.run;

import dev.rowan.contracts.stream.StreamOwner;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Execution;
import dev.rowan.service.ErrorReply;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Holds a table's queries while its lost live rows are read again. All of them share one wait. */
final class RecoveryWaits {
    /** Long enough for a silent node to be replaced. */
    static final Duration PATIENCE = Duration.ofSeconds(30);

    private static final Logger LOG = LoggerFactory.getLogger(RecoveryWaits.class);
    private static final long CHECKPOINT_MILLIS = 20;

    private final Recovery recovery;
    private final Executor threads;
    private final Map<String, CompletableFuture<List<StreamOwner>>> waits = new ConcurrentHashMap<>();
    /** A stream that cannot be read must not take its table's committed rows away too. */
    private final Set<String> givenUp = ConcurrentHashMap.newKeySet();

    /** Gives the owners whose tails are whole, or nothing once it has run out of patience. */
    @FunctionalInterface
    interface Recovery {
        Optional<List<StreamOwner>> await(String table);
    }

    RecoveryWaits(Recovery recovery, Executor threads) {
        this.recovery = recovery;
        this.threads = threads;
    }

    /** The owners whose tails are whole after the wait. */
    List<StreamOwner> await(String table, Execution execution) {
        if (givenUp.contains(table)) {
            return List.of();
        }
        CompletableFuture<List<StreamOwner>> wait = waits.compute(table, (_, last) ->
                last == null || last.isDone() ? CompletableFuture.supplyAsync(() -> run(table), threads) : last);
        while (true) {
            execution.checkpoint();
            try {
                return wait.get(CHECKPOINT_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException _) {
                // It is time for the next checkpoint.
            } catch (ExecutionException e) {
                throw ErrorReply.of(e).toException();
            } catch (InterruptedException _) {
                throw RowanException.interrupted();
            }
        }
    }

    private List<StreamOwner> run(String table) {
        return recovery.await(table).orElseGet(() -> {
            LOG.warn("Queries of [{}] go on without its uncommitted rows, until its stream has read them again", table);
            givenUp.add(table);
            return List.of();
        });
    }

    /** The table's next loss is waited for again. */
    void recovered(String table) {
        givenUp.remove(table);
        waits.remove(table);
    }
}
