package dev.rowan.metadata.correction;

import dev.rowan.contracts.catalog.Commit;
import dev.rowan.contracts.catalog.Conflict;
import dev.rowan.contracts.catalog.TableState;
import dev.rowan.engine.error.RowanException;
import dev.rowan.metadata.catalog.Committer;
import dev.rowan.metadata.catalog.ViewRules;
import dev.rowan.metadata.database.Database;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Commits the changes that only move entries, and so need no worker: each is planned within its own transaction. */
@Component
final class Corrections {
    /** A caller is waiting on HTTP, so it cannot queue behind a long replace for ever. */
    private static final Duration LEASE_WAIT = Duration.ofSeconds(30);
    private static final Duration POLL = Duration.ofMillis(100);

    private final Database database;
    private final Committer committer;

    Corrections(Database database, Committer committer) {
        this.database = database;
        this.committer = committer;
    }

    /** Returns the commit, or throws a {@link Conflict#LEASED} if a task is changing the same time. */
    Commit attempt(String name, Supplier<Commit> plan) {
        return database.write(write -> {
            Commit commit = plan.get();
            committer.apply(write, name + "-" + UUID.randomUUID(), commit);
            return commit;
        });
    }

    /** Repeats an attempt until no lease is in its way. */
    static <T> T patiently(Supplier<T> attempt) {
        long start = System.nanoTime();
        while (true) {
            try {
                return attempt.get();
            } catch (RowanException e) {
                if (Conflict.of(e).orElse(null) != Conflict.LEASED
                        || System.nanoTime() - start > LEASE_WAIT.toNanos()) {
                    throw e;
                }
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    static void refuseView(String table, TableState state) {
        String source = state.properties().source();
        if (source != null) {
            throw ViewRules.readOnly(table, source);
        }
    }
}
