package dev.rowan.metadata.catalog;

import dev.rowan.contracts.catalog.CatalogApi;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** The paths of Druid's coordinator that a script asks after a load. */
@RestController
@RequestMapping("/druid/coordinator/v1")
class CoordinatorController {
    /** Any node can serve any committed segment, so a table is always fully loaded. */
    private static final double LOADED = 100.0;

    private final CatalogApi catalog;

    CoordinatorController(CatalogApi catalog) {
        this.catalog = catalog;
    }

    @GetMapping({"/datasources", "/metadata/datasources"})
    Set<String> names() {
        return new TreeSet<>(catalog.head().tables().keySet());
    }

    @GetMapping("/loadstatus")
    Map<String, Double> loadStatus() {
        Map<String, Double> status = new TreeMap<>();
        names().forEach(name -> status.put(name, LOADED));
        return status;
    }

    @GetMapping("/datasources/{name}/loadstatus")
    ResponseEntity<Map<String, Double>> loadStatus(@PathVariable String name) {
        return names().contains(name) ? ResponseEntity.ok(Map.of(name, LOADED)) : ResponseEntity.noContent().build();
    }
}
