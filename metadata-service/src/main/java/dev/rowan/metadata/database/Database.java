package dev.rowan.metadata.database;

import static java.util.Objects.requireNonNull;

import dev.rowan.contracts.event.Event;
import dev.rowan.engine.error.RowanException;
import dev.rowan.service.ErrorReply;
import dev.rowan.service.Events;
import dev.rowan.service.Settings;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.LockModeType;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.orm.jpa.SharedEntityManagerCreator;
import org.springframework.stereotype.Component;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Runs writes one at a time, across all replicas, and knows the catalog's revision. */
@Component
public final class Database {
    private static final long UNKNOWN = -1;
    private static final Duration LONGEST_QUEUE = Duration.ofSeconds(10);

    private final EntityManager entities;
    private final TransactionTemplate transactions;
    private final JdbcTemplate jdbc;
    private final Events events;
    private final Clock clock;
    private final boolean onlyWriter;
    private final boolean standalone;
    // Writers of this process queue here, not in SQLite's busy handler, which sleeps.
    private final ReentrantLock turn = new ReentrantLock(true);
    private volatile long knownRevision = UNKNOWN;

    Database(
            EntityManagerFactory factory,
            PlatformTransactionManager transactionManager,
            DataSource dataSource,
            Events events,
            Clock clock,
            Settings settings) {
        this.entities = SharedEntityManagerCreator.createSharedEntityManager(factory);
        this.transactions = new TransactionTemplate(transactionManager);
        this.jdbc = new JdbcTemplate(dataSource);
        this.events = events;
        this.clock = clock;
        this.onlyWriter = settings.text(DatabaseConfiguration.URL).isEmpty();
        this.standalone = settings.standalone();
        rememberRevision();
    }

    public long revision() {
        long known = knownRevision;
        return known != UNKNOWN
                ? known
                : requireNonNull(jdbc.queryForObject("select revision from counters", Long.class));
    }

    public <T> T write(Function<Write, T> work) {
        Done<T> done;
        awaitTurn();
        try {
            done = requireNonNull(transactions.execute(_ -> {
                Counters counters = entities.find(Counters.class, Counters.ID, LockModeType.PESSIMISTIC_WRITE);
                // Forgotten before the commit, so that nobody sees a task's success and then the revision before it.
                Write write = new Write(entities, counters, clock.millis(), () -> knownRevision = UNKNOWN);
                return new Done<>(work.apply(write), write.events());
            }));
            rememberRevision();
        } finally {
            turn.unlock();
        }
        done.events().forEach(events::publish);
        return done.result();
    }

    /** In a cluster the queue must not fill with calls that their callers have given up, and are sending again. */
    private void awaitTurn() {
        if (standalone) {
            turn.lock();
            return;
        }
        try {
            if (turn.tryLock(LONGEST_QUEUE.toMillis(), TimeUnit.MILLISECONDS)) {
                return;
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        throw new RowanException(RowanException.Category.SERVICE_UNAVAILABLE,
                "Its database does not keep up with the writes", ErrorReply.NOT_BEGUN, null);
    }

    public void update(Consumer<Write> work) {
        write(write -> {
            work.accept(write);
            return true;
        });
    }

    private void rememberRevision() {
        if (onlyWriter) {
            knownRevision = revision();
        }
    }

    private record Done<T>(T result, List<Event> events) {}
}
