package dev.rowan.contracts.catalog;

import java.util.Map;

/**
 * What the catalog holds at one revision. Whoever caches it fetches only the entries whose number has changed.
 *
 * @param tables the newest version of each table that has segments
 * @param lookups for each lookup of the default tier, the revision at which it last changed
 */
public record CatalogHead(long revision, Map<String, Long> tables, Map<String, Long> lookups) {
    public CatalogHead {
        tables = Map.copyOf(tables);
        lookups = Map.copyOf(lookups);
    }
}
