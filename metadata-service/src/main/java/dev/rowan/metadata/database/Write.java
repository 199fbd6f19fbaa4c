package dev.rowan.metadata.database;

import dev.rowan.contracts.event.Event;
import jakarta.persistence.EntityManager;
import java.util.ArrayList;
import java.util.List;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** One transaction, which has the database to itself. */
public final class Write {
    private final EntityManager entities;
    private final Counters counters;
    private final long now;
    private final Runnable beforeNewRevision;
    private final List<Event> events = new ArrayList<>();

    Write(EntityManager entities, Counters counters, long now, Runnable beforeNewRevision) {
        this.entities = entities;
        this.counters = counters;
        this.now = now;
        this.beforeNewRevision = beforeNewRevision;
    }

    /** Epoch milliseconds. */
    public long now() {
        return now;
    }

    public long revision() {
        return counters.revision;
    }

    /** Moves the revision, for a change that queries must see. */
    public long nextRevision() {
        beforeNewRevision.run();
        return ++counters.revision;
    }

    /** A place in a queue: later tickets are greater. */
    public long nextTicket() {
        return ++counters.ticket;
    }

    public void insert(Object entity) {
        entities.persist(entity);
    }

    /** Publishes the event once the transaction has committed. */
    public void announce(Event event) {
        events.add(event);
    }

    /** For what must not happen if the transaction is rolled back. */
    public void afterCommit(Runnable action) {
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCommit() {
                action.run();
            }
        });
    }

    List<Event> events() {
        return events;
    }
}
