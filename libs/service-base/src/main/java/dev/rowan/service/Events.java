package dev.rowan.service;

import dev.rowan.contracts.event.Event;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** Tells the beans of this process, and through Kafka those of the others, that the database has changed. */
public final class Events {
    private final List<Consumer<Event>> subscribers = new CopyOnWriteArrayList<>();
    private volatile Consumer<Event> otherProcesses = _ -> {};

    public void publish(Event event) {
        deliver(event);
        otherProcesses.accept(event);
    }

    /** The subscriber runs on the publisher's thread, so it must be quick. */
    public void subscribe(Consumer<Event> subscriber) {
        subscribers.add(subscriber);
    }

    void relayTo(Consumer<Event> relay) {
        otherProcesses = relay;
    }

    void deliver(Event event) {
        for (Consumer<Event> subscriber : subscribers) {
            try {
                subscriber.accept(event);
            } catch (RuntimeException e) {
                LoggerFactory.getLogger(Events.class).warn("A subscriber failed on {}", event, e);
            }
        }
    }
}
