package dev.rowan.query.run;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.error.RowanException.Category;
import dev.rowan.engine.time.Instants;
import dev.rowan.service.ErrorReply;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;

/**
 * Keeps one whole revision of the catalog at hand, for the queries that would rather be out of date than fail. Tables
 * are otherwise fetched only when a query reads them, which is too late once the catalog is down.
 */
public final class LastKnownCatalog {
    private static final String CONTEXT_KEY = "allowStaleCatalog";

    private final CatalogCache catalogs;
    private final boolean allowedByDefault;
    private volatile @Nullable Known known;
    private volatile boolean down;

    private record Known(CatalogView view, long confirmedAt) {}

    public LastKnownCatalog(CatalogCache catalogs, boolean allowedByDefault) {
        this.catalogs = catalogs;
        this.allowedByDefault = allowedByDefault;
    }

    /** Where a query with this context gets its catalog from. */
    Supplier<CatalogView> sourceFor(Map<String, ? extends @Nullable Object> context) {
        return ContextOptions.flag(context, CONTEXT_KEY, allowedByDefault) ? this::newestAtHand : catalogs::current;
    }

    private CatalogView newestAtHand() {
        Known last = known;
        if (last == null) {
            return catalogs.current();
        }
        // While the catalog is known to be down, no query waits to find that out again.
        if (!down) {
            try {
                return catalogs.current();
            } catch (RowanException e) {
                if (e.category() != Category.SERVICE_UNAVAILABLE) {
                    throw e;
                }
            }
        }
        if (RequestContextHolder.getRequestAttributes() instanceof ServletRequestAttributes request
                && request.getResponse() != null) {
            request.getResponse().setHeader("X-Rowan-Stale-Since", Instants.format(last.confirmedAt()));
        }
        return last.view();
    }

    void update() {
        try {
            long now = System.currentTimeMillis();
            CatalogView view = catalogs.current();
            down = false;
            view.tableNames().forEach(view::snapshot);
            view.lookupNames().forEach(view::lookup);
            known = new Known(view, now);
        } catch (RuntimeException e) {
            down = ErrorReply.of(e).category() == Category.SERVICE_UNAVAILABLE;
        }
    }
}
