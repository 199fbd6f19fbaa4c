package dev.rowan.query.lookup;

import dev.rowan.contracts.lookup.Lookup;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Shows what queries see of lookups. Nodes fetch a lookup when a query needs it, so none is ever waiting to load. */
@RestController
final class LookupStatusController {
    private static final String STATUS = "/druid/coordinator/v1/lookups/status";
    private static final String NODES = "/druid/coordinator/v1/lookups/nodeStatus";
    private static final String INTROSPECT = "/druid/v1/lookups/introspect/{name}";

    private final Lookups lookups;

    record Status(boolean loaded, List<String> pendingNodes) {
        static final Status LOADED = new Status(true, List.of());
    }

    record NodeStatus(Map<String, LookupSpec> current, Map<String, LookupSpec> toLoad, List<String> toDrop) {}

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

    @GetMapping(NODES)
    Map<String, Map<String, NodeStatus>> nodesOfAll(HttpServletRequest request) {
        Map<String, Map<String, NodeStatus>> tiers = new LinkedHashMap<>();
        lookups.tiers().forEach(tier -> tiers.put(tier, nodesOfTier(tier, request)));
        return tiers;
    }

    /** Every node has the same lookups, so the one that is asked stands for all. */
    @GetMapping(NODES + "/{tier}")
    Map<String, NodeStatus> nodesOfTier(@PathVariable String tier, HttpServletRequest request) {
        return Map.of(request.getServerName() + ":" + request.getServerPort(), node(tier));
    }

    @GetMapping(NODES + "/{tier}/{node}")
    NodeStatus node(@PathVariable String tier) {
        return new NodeStatus(
                lookups.describe(tier, (_, name) -> LookupSpec.of(lookups.get(tier, name))), Map.of(), List.of());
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
