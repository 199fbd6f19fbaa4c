package dev.rowan.query.run;

import dev.rowan.contracts.catalog.CatalogApi;
import dev.rowan.contracts.catalog.CatalogHead;
import dev.rowan.contracts.catalog.StreamPosition;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.contracts.lookup.Lookup;
import dev.rowan.contracts.lookup.LookupStore;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.type.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A catalog of empty tables and small lookups, which notes what is fetched from it. */
public final class FakeCatalog implements CatalogApi, LookupStore {
    final List<String> fetches = new ArrayList<>();

    private final Map<String, Long> tables = new HashMap<>();
    private final Map<String, Long> lookupRevisions = new HashMap<>();
    private final Map<String, Lookup> lookups = new HashMap<>();
    private final Map<String, List<StreamPosition>> streams = new HashMap<>();
    private long revision;
    boolean down;

    public void commit(String table) {
        revision++;
        tables.merge(table, 1L, Long::sum);
    }

    void stream(String table, List<StreamPosition> positions) {
        revision++;
        streams.put(table, positions);
    }

    private void answer() {
        if (down) {
            throw new RowanException(RowanException.Category.SERVICE_UNAVAILABLE, "The catalog is down");
        }
    }

    @Override
    public long revision() {
        answer();
        return revision;
    }

    @Override
    public CatalogHead head() {
        fetches.add("head");
        return new CatalogHead(revision, tables, lookupRevisions, Map.of(), streams);
    }

    @Override
    public TableSnapshot table(String name, long version) {
        answer();
        fetches.add(name + "@" + version);
        Table table = new Table(name, version, List.of(Field.TIME), Set.of(), List.of());
        return new TableSnapshot(table, List.of(), Map.of());
    }

    @Override
    public Map<String, List<String>> names() {
        return Map.of(Lookup.DEFAULT_TIER, lookups.keySet().stream().sorted().toList());
    }

    @Override
    public Optional<Lookup> find(String tier, String name) {
        fetches.add(name);
        return Optional.ofNullable(lookups.get(name));
    }

    @Override
    public void put(List<Lookup> changed) {
        revision++;
        for (Lookup lookup : changed) {
            lookups.put(lookup.name(), lookup);
            lookupRevisions.put(lookup.name(), revision);
        }
    }

    @Override
    public boolean delete(String tier, String name) {
        revision++;
        lookupRevisions.remove(name);
        return lookups.remove(name) != null;
    }
}
