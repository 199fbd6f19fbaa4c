package dev.rowan.query.lookup;

import dev.rowan.contracts.lookup.Lookup;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Shows what queries see of lookups. Nodes fetch a lookup when a query needs it, so none is ever waiting to load. */
@RestController
final class LookupStatusController {
    private static final String STATUS = "/druid/coordinator/v1/lookups/status";
    private static final String INTROSPECT = "/druid/v1/lookups/introspect/{name}";

    private final Lookups lookups;

    record Status(boolean loaded, List<String> pendingNodes) {
        static final Status LOADED = new Status(true, List.of());
    }

    LookupStatusController(Lookups lookups) {
        this.lookups = lookups;
    }

    @GetMapping(STATUS)
    Map<String, Map<String, Status>> statusOfAll() {
        return lookups.describe((_, _) -> Status.LOADED);
    }

    @GetMapping(STATUS + "/{tier}")
    Map<String, Status> statusOfTier(@PathVariable String tier) {
        return lookups.describe(tier, (_, _) -> Status.LOADED);
    }

    @GetMapping(STATUS + "/{tier}/{name}")
    Status status(@PathVariable String tier, @PathVariable String name) {
        if (!lookups.names(tier).contains(name)) {
            throw Lookups.notFound(tier, name);
        }
        return Status.LOADED;
    }

    @GetMapping(INTROSPECT)
    Map<String, String> entries(@PathVariable String name) {
        return lookups.get(Lookup.DEFAULT_TIER, name).entries();
    }

    @GetMapping(INTROSPECT + "/keys")
    Collection<String> keys(@PathVariable String name) {
        return entries(name).keySet();
    }

    @GetMapping(INTROSPECT + "/values")
    Collection<String> values(@PathVariable String name) {
        return entries(name).values();
    }

    @GetMapping(INTROSPECT + "/version")
    Map<String, String> version(@PathVariable String name) {
        return Map.of("version", lookups.get(Lookup.DEFAULT_TIER, name).version());
    }
}
