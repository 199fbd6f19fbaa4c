package dev.rowan.metadata.coordinator;

import dev.rowan.contracts.access.Caller;
import dev.rowan.contracts.catalog.CatalogApi;
import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.node.Role;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.time.Intervals;
import dev.rowan.service.LiveNodes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;

@Component
final class DataSources {
    private final CatalogApi catalog;
    private final LiveNodes nodes;

    DataSources(CatalogApi catalog, LiveNodes nodes) {
        this.catalog = catalog;
        this.nodes = nodes;
    }

    List<Node> servers() {
        return nodes.withRole(Role.SEGMENT);
    }

    /** Those that the caller may read. */
    Set<String> names() {
        return new TreeSet<>(readable().keySet());
    }

    private Map<String, Long> readable() {
        Map<String, Long> versions = new TreeMap<>(catalog.head().tables());
        versions.keySet().removeIf(name -> !Caller.current().mayRead(name));
        return versions;
    }

    /** In order of name. */
    List<DataSource> all() {
        return readable().entrySet().stream()
                .map(table -> new DataSource(catalog.table(table.getKey(), table.getValue()), servers()))
                .toList();
    }

    Optional<DataSource> find(String name) {
        return Optional.ofNullable(catalog.head().tables().get(name))
                .map(version -> new DataSource(catalog.table(name, version), servers()));
    }

    /** As Druid does, this answers 204 for a table that is not there. */
    ResponseEntity<?> reply(String name, Function<DataSource, Object> answer) {
        return orNoContent(find(name).map(answer));
    }

    static ResponseEntity<?> orNoContent(Optional<?> answer) {
        return answer.isPresent() ? ResponseEntity.ok(answer.get()) : ResponseEntity.noContent().build();
    }

    static <V> Map<String, Object> byInterval(Map<Interval, V> chunks, Function<V, Object> describe) {
        Map<String, Object> described = new LinkedHashMap<>();
        chunks.forEach((chunk, value) -> described.put(Intervals.format(chunk), describe.apply(value)));
        return described;
    }
}
