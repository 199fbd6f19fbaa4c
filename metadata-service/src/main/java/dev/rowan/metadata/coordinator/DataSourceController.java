package dev.rowan.metadata.coordinator;

import static java.util.Objects.requireNonNull;

import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.time.Intervals;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** What is served, by table. */
@RestController("coordinatorDataSources")
@RequestMapping("/druid/coordinator/v1/datasources")
class DataSourceController {
    private final DataSources tables;

    record Location(String interval, String version, Object partitionNumber, long size, List<Server> locations) {}

    DataSourceController(DataSources tables) {
        this.tables = tables;
    }

    @GetMapping
    Collection<?> all(@RequestParam Map<String, String> parameters) {
        return switch (Detail.of(parameters)) {
            case PLAIN -> tables.names();
            case SIMPLE -> tables.all().stream()
                    .map(table -> Map.of("name", table.name(), "properties", table.summary())).toList();
            case FULL -> tables.all().stream().map(DataSource::full).toList();
        };
    }

    @GetMapping("/{name}")
    ResponseEntity<?> one(@PathVariable String name, @RequestParam Map<String, String> parameters) {
        return tables.reply(name, table -> Detail.of(parameters) == Detail.FULL ? table.full() : table.summary());
    }

    @GetMapping({"/{name}/intervals", "/{name}/intervals/{interval}"})
    ResponseEntity<?> intervals(
            @PathVariable String name,
            @PathVariable(required = false) @Nullable String interval,
            @RequestParam Map<String, String> parameters) {
        Interval time = interval == null ? Interval.ETERNITY : Intervals.parseInPath(interval);
        return tables.reply(name, table -> {
            Map<Interval, List<SegmentRef>> chunks = table.chunksWithin(time);
            return switch (Detail.of(parameters)) {
                case PLAIN -> interval == null
                        ? chunks.keySet().stream().map(Intervals::format).toList()
                        : chunks.values().stream().flatMap(List::stream).map(SegmentRef::id).toList();
                case SIMPLE -> DataSources.byInterval(chunks, DataSource.Totals::of);
                case FULL -> DataSources.byInterval(
                        chunks, segments -> segments.stream().collect(Collectors.toMap(SegmentRef::id, table::served)));
            };
        });
    }

    @GetMapping("/{name}/intervals/{interval}/serverview")
    List<Location> serverView(@PathVariable String name, @PathVariable String interval) {
        Interval time = Intervals.parseInPath(interval);
        return tables.find(name).stream().flatMap(table -> table.segments().stream()
                .filter(segment -> segment.chunk().overlaps(time))
                .map(segment -> {
                    DataSource.Segment described = table.describe(segment);
                    return new Location(
                            described.interval(), described.version(),
                            requireNonNull(described.shardSpec().get("partitionNum")), segment.bytes(),
                            table.serversOf(segment).stream().map(Server::of).toList());
                })).toList();
    }

    @GetMapping("/{name}/segments")
    ResponseEntity<?> segments(@PathVariable String name, @RequestParam Map<String, String> parameters) {
        return tables.reply(name, table -> table.list(table.segments(), Detail.of(parameters) == Detail.FULL));
    }

    @GetMapping("/{name}/segments/{id}")
    ResponseEntity<?> segment(@PathVariable String name, @PathVariable String id) {
        return DataSources.orNoContent(tables.find(name).flatMap(table -> table.segment(id).map(table::served)));
    }

    @GetMapping("/{name}/tiers")
    List<String> tiers(@PathVariable String name) {
        return tables.names().contains(name) ? List.of(DataSource.TIER) : List.of();
    }

    @GetMapping("/{name}/loadstatus")
    ResponseEntity<?> loadStatus(@PathVariable String name, @RequestParam Map<String, String> parameters) {
        return DataSources.orNoContent(Optional.of(name).filter(tables.names()::contains)
                .map(_ -> ClusterController.loadStatusOf(Set.of(name), Detail.of(parameters))));
    }

    /** A segment is served from the moment of its commit. */
    @GetMapping("/{name}/handoffComplete")
    boolean handoffComplete() {
        return true;
    }
}
