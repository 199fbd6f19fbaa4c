package dev.rowan.contracts.catalog;

import com.fasterxml.jackson.annotation.JsonCreator;
import java.util.List;
import java.util.Map;

/**
 * What the catalog holds at one revision. Whoever caches it fetches only the entries whose number has changed.
 *
 * @param tables the newest version of each table and view that exists
 * @param lookups for each lookup of the default tier, the revision at which it last changed
 * @param views the source of each view
 * @param streams the positions that go with each table's version, also where the table does not exist yet
 */
public record CatalogHead(
        long revision,
        Map<String, Long> tables,
        Map<String, Long> lookups,
        Map<String, String> views,
        Map<String, List<StreamPosition>> streams) {
    @JsonCreator
    public CatalogHead {
        tables = Map.copyOf(tables);
        lookups = Map.copyOf(lookups);
        views = Map.copyOf(views);
        streams = Map.copyOf(streams);
    }

    public CatalogHead(long revision, Map<String, Long> tables, Map<String, Long> lookups) {
        this(revision, tables, lookups, Map.of(), Map.of());
    }
}
