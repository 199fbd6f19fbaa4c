package dev.rowan.contracts.catalog;

import dev.rowan.contracts.InternalPaths;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.HttpExchange;

/** The catalog as the metadata service serves it. Each process reads it through one {@link TableCache}. */
@HttpExchange(InternalPaths.ROOT + "/catalog")
public interface CatalogFeed {
    @GetExchange("/revision")
    long revision();

    @GetExchange("/head")
    CatalogHead head();

    /** @param from a version of the table that the caller has, earlier or later than {@code to}; or 0 */
    @GetExchange("/changes")
    TableDelta changes(@RequestParam String name, @RequestParam long from, @RequestParam long to);
}
