package dev.rowan.query.lookup;

import dev.rowan.contracts.lookup.Lookup;
import dev.rowan.contracts.lookup.LookupStore;
import dev.rowan.engine.error.RowanException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.springframework.stereotype.Component;

/** The lookup store, seen as Druid's API sees it: by tier, and with a 404 for what is missing. */
@Component
final class Lookups {
    private final LookupStore store;

    Lookups(LookupStore store) {
        this.store = store;
    }

    Set<String> tiers() {
        return store.names().keySet();
    }

    List<String> names(String tier) {
        List<String> names = store.names().get(tier);
        if (names == null) {
            throw new RowanException(RowanException.Category.NOT_FOUND, "Lookup tier [" + tier + "] not found");
        }
        return names;
    }

    Lookup get(String tier, String name) {
        return store.find(tier, name).orElseThrow(() -> notFound(tier, name));
    }

    /** Every lookup, described by tier and then by name. */
    <T> Map<String, Map<String, T>> describe(BiFunction<String, String, T> description) {
        Map<String, Map<String, T>> tiers = new LinkedHashMap<>();
        tiers().forEach(tier -> tiers.put(tier, describe(tier, description)));
        return tiers;
    }

    <T> Map<String, T> describe(String tier, BiFunction<String, String, T> description) {
        Map<String, T> lookups = new LinkedHashMap<>();
        names(tier).forEach(name -> lookups.put(name, description.apply(tier, name)));
        return lookups;
    }

    void put(List<Lookup> lookups) {
        store.put(lookups);
    }

    void delete(String tier, String name) {
        if (!store.delete(tier, name)) {
            throw notFound(tier, name);
        }
    }

    static RowanException notFound(String tier, String name) {
        return new RowanException(
                RowanException.Category.NOT_FOUND, "Lookup [" + name + "] not found in tier [" + tier + "]");
    }
}
