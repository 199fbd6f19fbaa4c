package dev.rowan.contracts.lookup;

import dev.rowan.contracts.Idempotent;
import dev.rowan.contracts.InternalPaths;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.DeleteExchange;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;

/** Keeps lookups. Every change moves the catalog's revision. */
@HttpExchange(InternalPaths.ROOT + "/lookups")
public interface LookupStore {
    /** The sorted names of the lookups in each tier that has any, in order of tier. */
    @GetExchange
    Map<String, List<String>> names();

    @GetExchange("/one")
    Optional<Lookup> find(@RequestParam String tier, @RequestParam String name);

    /** The entries of a lookup in the default tier. */
    default Optional<Map<String, String>> entries(String name) {
        return find(Lookup.DEFAULT_TIER, name).map(Lookup::entries);
    }

    /** Stores all or none. A lookup that differs from the stored one without a later version is refused. */
    @Idempotent
    @PostExchange
    void put(@RequestBody List<Lookup> lookups);

    /** Returns whether there was such a lookup. */
    @DeleteExchange("/one")
    boolean delete(@RequestParam String tier, @RequestParam String name);
}
