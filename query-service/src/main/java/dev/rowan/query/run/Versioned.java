package dev.rowan.query.run;

import java.util.Optional;
import java.util.function.Supplier;

/** One version of a table or lookup, which is fetched when a query first reads it. */
final class Versioned<T> {
    private final long version;
    private final Supplier<Optional<T>> fetch;
    private Optional<T> value = Optional.empty();
    private boolean fetched;

    Versioned(long version, Supplier<Optional<T>> fetch) {
        this.version = version;
        this.fetch = fetch;
    }

    long version() {
        return version;
    }

    /** Empty if it was deleted before anyone read it. */
    synchronized Optional<T> get() {
        if (!fetched) {
            value = fetch.get();
            fetched = true;
        }
        return value;
    }
}
