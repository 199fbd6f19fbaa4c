package dev.rowan.metadata.coordinator;

import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.node.Role;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.time.Intervals;
import dev.rowan.service.LiveNodes;
import dev.rowan.service.security.ServiceAccess;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** What is served, across tables. Any node can serve any committed segment, so all is always loaded. */
@RestController
@RequestMapping("/druid/coordinator/v1")
class ClusterController {
    private static final double LOADED = 100.0;

    private final DataSources tables;
    private final LiveNodes nodes;
    private final ServiceAccess access;

    record Usage(String host, String tier, String type, int priority, long currSize, long maxSize) {}

    ClusterController(DataSources tables, LiveNodes nodes, ServiceAccess access) {
        this.access = access;
        this.tables = tables;
        this.nodes = nodes;
    }

    @GetMapping("/loadstatus")
    Map<String, ?> loadStatus(@RequestParam Map<String, String> parameters) {
        return loadStatusOf(tables.names(), Detail.of(parameters));
    }

    /** The percentage that is loaded, or with any detail the number of segments that are not. */
    static Map<String, ?> loadStatusOf(Set<String> names, Detail detail) {
        Map<String, Object> status = new TreeMap<>();
        names.forEach(name -> status.put(name, detail == Detail.PLAIN ? (Object) LOADED : (Object) 0));
        return detail == Detail.FULL ? Map.of(DataSource.TIER, status) : status;
    }

    @GetMapping("/loadqueue")
    Map<String, ?> loadQueue(@RequestParam Map<String, String> parameters) {
        Map<String, ?> empty = Detail.of(parameters) == Detail.SIMPLE
                ? Map.of("segmentsToLoad", 0, "segmentsToDrop", 0, "segmentsToLoadSize", 0, "segmentsToDropSize", 0)
                : Map.of("segmentsToLoad", List.of(), "segmentsToDrop", List.of());
        return tables.servers().stream().collect(Collectors.toMap(Node::hostAndPort, _ -> empty, (one, _) -> one));
    }

    @GetMapping({"/intervals", "/intervals/{interval}"})
    Object intervals(
            @PathVariable(required = false) @Nullable String interval, @RequestParam Map<String, String> parameters) {
        Interval time = interval == null ? Interval.ETERNITY : Intervals.parseInPath(interval);
        Map<Interval, List<SegmentRef>> together = new TreeMap<>(DataSource.LATEST_FIRST);
        Map<Interval, Map<String, DataSource.Totals>> byTable = new TreeMap<>(DataSource.LATEST_FIRST);
        for (DataSource table : tables.all()) {
            table.chunksWithin(time).forEach((chunk, segments) -> {
                together.computeIfAbsent(chunk, _ -> new ArrayList<>()).addAll(segments);
                byTable.computeIfAbsent(chunk, _ -> new TreeMap<>()).put(table.name(), DataSource.Totals.of(segments));
            });
        }
        return switch (interval == null ? Detail.FULL : Detail.of(parameters)) {
            case PLAIN -> DataSource.Totals.of(together.values().stream().flatMap(List::stream).toList());
            case SIMPLE -> DataSources.byInterval(together, DataSource.Totals::of);
            case FULL -> DataSources.byInterval(byTable, totals -> totals);
        };
    }

    @GetMapping("/servers")
    List<?> servers(@RequestParam Map<String, String> parameters) {
        if (Detail.of(parameters) == Detail.PLAIN) {
            return tables.servers().stream().map(Node::hostAndPort).toList();
        }
        Map<Node, Long> sizes = new HashMap<>();
        tables.all().forEach(table -> table.segments().forEach(
                segment -> table.serversOf(segment).forEach(node -> sizes.merge(node, segment.bytes(), Long::sum))));
        return tables.servers().stream()
                .map(node -> new Usage(
                        node.hostAndPort(), DataSource.TIER, Role.SEGMENT.druidName(), 0, sizes.getOrDefault(node, 0L),
                        0))
                .toList();
    }

    @GetMapping("/tiers")
    List<String> tiers() {
        return List.of(DataSource.TIER);
    }

    /** No replica is set apart: each does all that Druid's leader does. */
    @GetMapping("/leader")
    String leader() {
        return access.secure(nodes.self().uri()).toString();
    }

    @GetMapping("/isLeader")
    Map<String, Boolean> isLeader() {
        return Map.of("leader", true);
    }
}
