package dev.rowan.query.lookup;

import dev.rowan.contracts.lookup.Lookup;
import dev.rowan.planner.nativequery.Clause;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

/** Druid's API for defining lookups. Once a change is accepted, the next query on any node sees it. */
@RestController
@RequestMapping("/druid/coordinator/v1/lookups/config")
final class LookupConfigController {
    private final Lookups lookups;

    LookupConfigController(Lookups lookups) {
        this.lookups = lookups;
    }

    @GetMapping
    Set<String> tiers(@RequestParam(defaultValue = "false") boolean discover) {
        Set<String> tiers = new LinkedHashSet<>(lookups.tiers());
        if (discover) {
            tiers.add(Lookup.DEFAULT_TIER);
        }
        return tiers;
    }

    @GetMapping("/all")
    Map<String, Map<String, LookupSpec>> all() {
        return lookups.describe(this::get);
    }

    @GetMapping("/{tier}")
    Object tier(@PathVariable String tier, @RequestParam(defaultValue = "false") boolean detailed) {
        return detailed ? lookups.describe(tier, this::get) : lookups.names(tier);
    }

    @GetMapping("/{tier}/{name}")
    LookupSpec get(@PathVariable String tier, @PathVariable String name) {
        return LookupSpec.of(lookups.get(tier, name));
    }

    @PostMapping
    @ResponseStatus(HttpStatus.ACCEPTED)
    JsonNode putAll(@RequestBody JsonNode body) {
        Clause tiers = Clause.of(body, "");
        List<Lookup> changed = new ArrayList<>();
        for (String tier : tiers.names()) {
            for (String name : tiers.get(tier).names()) {
                changed.add(LookupSpec.read(tier, name, tiers.get(tier).get(name)));
            }
        }
        lookups.put(changed);
        return body;
    }

    @PostMapping("/{tier}/{name}")
    @ResponseStatus(HttpStatus.ACCEPTED)
    void put(@PathVariable String tier, @PathVariable String name, @RequestBody JsonNode body) {
        lookups.put(List.of(LookupSpec.read(tier, name, Clause.of(body, ""))));
    }

    @DeleteMapping("/{tier}")
    @ResponseStatus(HttpStatus.ACCEPTED)
    void deleteTier(@PathVariable String tier) {
        lookups.names(tier).forEach(name -> lookups.delete(tier, name));
    }

    @DeleteMapping("/{tier}/{name}")
    @ResponseStatus(HttpStatus.ACCEPTED)
    void delete(@PathVariable String tier, @PathVariable String name) {
        lookups.delete(tier, name);
    }
}
