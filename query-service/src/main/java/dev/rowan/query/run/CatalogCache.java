package dev.rowan.query.run;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.rowan.contracts.catalog.CatalogApi;
import dev.rowan.contracts.catalog.CatalogHead;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.contracts.lookup.LookupStore;
import dev.rowan.engine.table.PastTable;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Gives the newest catalog for the price of one small call, and fetches again only what has changed. */
public final class CatalogCache {
    private static final int MAX_PAST_TABLES = 100;
    private static final Duration PAST_TABLE_LIFE = Duration.ofSeconds(1);

    private final CatalogApi catalog;
    private final LookupStore lookups;
    private volatile CatalogView newest;

    public CatalogCache(CatalogApi catalog, LookupStore lookups) {
        this.catalog = catalog;
        this.lookups = lookups;
        newest = new CatalogView(new CatalogHead(Long.MIN_VALUE, Map.of(), Map.of()), Map.of(), Map.of(), pastUpTo(0));
    }

    /** Has every commit that was acknowledged before this call. */
    public CatalogView current() {
        long revision = catalog.revision();
        CatalogView view = newest;
        return view.revision() >= revision ? view : refresh(revision);
    }

    private synchronized CatalogView refresh(long revision) {
        if (newest.revision() < revision) {
            CatalogHead head = catalog.head();
            newest = new CatalogView(
                    head,
                    renew(newest.tables(), head.tables(), (name, version) -> Optional.of(catalog.table(name, version))),
                    renew(newest.lookups(), head.lookups(), (name, _) -> entriesOf(name)),
                    pastUpTo(head.revision()));
        }
        return newest;
    }

    /** A query asks for each table several times. It is kept only briefly, as history ends without a new revision. */
    private Function<PastTable, TableSnapshot> pastUpTo(long revision) {
        return Caffeine.newBuilder()
                .maximumSize(MAX_PAST_TABLES)
                .expireAfterWrite(PAST_TABLE_LIFE)
                .executor(Runnable::run)
                .<PastTable, TableSnapshot>build(past -> catalog.table(past, revision))::get;
    }

    private Optional<Map<String, String>> entriesOf(String lookup) {
        return lookups.entries(lookup);
    }

    private static <T> Map<String, Versioned<T>> renew(
            Map<String, Versioned<T>> known, Map<String, Long> versions, BiFunction<String, Long, Optional<T>> fetch) {
        Map<String, Versioned<T>> renewed = new HashMap<>();
        versions.forEach((name, version) -> {
            Versioned<T> old = known.get(name);
            boolean unchanged = old != null && old.version() == version;
            renewed.put(name, unchanged ? old : new Versioned<>(version, () -> fetch.apply(name, version)));
        });
        return renewed;
    }
}
