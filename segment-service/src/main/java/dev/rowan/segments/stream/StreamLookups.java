package dev.rowan.segments.stream;

import com.google.common.collect.Sets;
import dev.rowan.engine.error.RowanException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The lookups that a session's transforms use. Each is fetched again once the catalog says that it has changed. */
final class StreamLookups {
    private final Function<String, Optional<Map<String, String>>> store;
    private final Retries retries;
    private final Map<String, Map<String, String>> entries = new ConcurrentHashMap<>();
    private Map<String, Long> revisions = Map.of();

    StreamLookups(Function<String, Optional<Map<String, String>>> store, Retries retries) {
        this.store = store;
        this.retries = retries;
    }

    /** A missing one ends the session. As a fault of the records, it would have every one of them rejected. */
    Optional<Map<String, String>> get(String name) {
        return Optional.of(entries.computeIfAbsent(name, _ -> retries.get(() -> store.apply(name)).orElseThrow(() ->
                new RowanException(RowanException.Category.NOT_FOUND, "The lookup [" + name + "] does not exist"))));
    }

    /** For one thread. */
    void follow(Map<String, Long> newer) {
        revisions.forEach((name, revision) -> {
            if (!revision.equals(newer.get(name))) {
                entries.remove(name);
            }
        });
        Sets.difference(newer.keySet(), revisions.keySet()).forEach(entries::remove);
        revisions = newer;
    }
}
