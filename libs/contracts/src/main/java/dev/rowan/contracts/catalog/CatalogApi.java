package dev.rowan.contracts.catalog;

import dev.rowan.contracts.InternalPaths;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.HttpExchange;

/** Reads the catalog. Tables change only when a task ends: see {@code TaskStore}. */
@HttpExchange(InternalPaths.ROOT + "/catalog")
public interface CatalogApi {
    /** A number that grows with every commit and every change to a lookup. Cheap enough to ask for each query. */
    @GetExchange("/revision")
    long revision();

    @GetExchange("/head")
    CatalogHead head();

    /** The table as it was at a version. The answer never changes, so it may be cached. */
    @GetExchange("/table")
    TableSnapshot table(@RequestParam String name, @RequestParam long version);
}
