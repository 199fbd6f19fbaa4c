package dev.rowan.metadata.coordinator;

import dev.rowan.contracts.access.Caller;
import dev.rowan.contracts.catalog.DruidSegments;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.TableFile;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.time.Intervals;
import dev.rowan.fanout.Placement;
import dev.rowan.metadata.catalog.Documents;
import dev.rowan.metadata.catalog.Entries;
import dev.rowan.metadata.catalog.Entry;
import dev.rowan.metadata.catalog.Versions;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.util.MultiValueMap;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

/** What the catalog holds. That is what is served, and the unused segments that it still keeps. */
@RestController
@RequestMapping("/druid/coordinator/v1/metadata")
class MetadataController {
    private final DataSources tables;
    private final Entries entries;
    private final Versions versions;
    private final Documents documents;

    record Status(DataSource.Segment dataSegment, boolean overshadowed, int replicationFactor, long numRows) {}

    record Unused(DataSource.Segment dataSegment, String createdDate, boolean used) {}

    MetadataController(DataSources tables, Entries entries, Versions versions, Documents documents) {
        this.tables = tables;
        this.entries = entries;
        this.versions = versions;
        this.documents = documents;
    }

    @GetMapping("/datasources")
    Collection<?> all(@RequestParam Map<String, String> parameters) {
        Set<String> names = tables.names();
        if (parameters.containsKey("includeUnused") || parameters.containsKey("includeDisabled")) {
            versions.heads().stream().map(Versions.Head::name).filter(Caller.current()::mayRead)
                    .filter(name -> !names.contains(name) && !unused(name).isEmpty()).forEach(names::add);
        } else if (Detail.of(parameters) == Detail.FULL) {
            return tables.all().stream().map(DataSource::full).toList();
        }
        return names;
    }

    @GetMapping("/datasources/{name}")
    DataSource.Full one(@PathVariable String name) {
        return table(name).full();
    }

    @GetMapping("/datasources/{name}/segments")
    List<?> segments(@PathVariable String name, @RequestParam Map<String, String> parameters) {
        DataSource table = table(name);
        return table.list(table.segments(), Detail.of(parameters) == Detail.FULL);
    }

    @PostMapping("/datasources/{name}/segments")
    List<?> overlapping(
            @PathVariable String name, @RequestParam Map<String, String> parameters, @RequestBody JsonNode body) {
        if (!body.isArray()) {
            throw RowanException.invalid("The request's body must be a list of intervals");
        }
        List<Interval> time =
                Interval.condense(body.valueStream().map(text -> Intervals.parse(text.asString(""))).toList());
        return tables.find(name).<List<?>>map(table -> table.list(
                table.segments().stream().filter(segment -> segment.chunk().overlapsAny(time)).toList(),
                Detail.of(parameters) == Detail.FULL)).orElse(List.of());
    }

    @GetMapping("/datasources/{name}/segments/{id}")
    DataSource.Segment segment(
            @PathVariable String name,
            @PathVariable String id,
            @RequestParam(defaultValue = "false") boolean includeUnused) {
        return tables.find(name).flatMap(table -> table.segment(id).map(table::describe))
                .or(() -> entries.newest(name, List.of(id)).values().stream()
                        .filter(entry -> includeUnused && !entry.file().holdsIds()).findAny().map(this::describe))
                .orElseThrow(() -> notFound("segment", id));
    }

    @GetMapping("/datasources/{name}/unusedSegments")
    List<Unused> unusedSegments(
            @PathVariable String name,
            @RequestParam(required = false) @Nullable String interval,
            @RequestParam(defaultValue = "" + Integer.MAX_VALUE) int limit,
            @RequestParam(required = false) @Nullable String lastSegmentId,
            @RequestParam(defaultValue = "ASC") String sortOrder) {
        if (limit < 0 || !sortOrder.matches("(?i)ASC|DESC")) {
            throw RowanException.invalid(
                    "[limit] must not be negative and [sortOrder] is ASC or DESC, not [%d] and [%s]", limit, sortOrder);
        }
        Interval time = interval == null ? Interval.ETERNITY : Intervals.parseInPath(interval);
        Comparator<String> order = sortOrder.equalsIgnoreCase("ASC") ? String::compareTo : Comparator.reverseOrder();
        return unused(name).stream()
                .filter(entry -> time.encloses(entry.chunk()))
                .filter(entry -> lastSegmentId == null || order.compare(entry.id(), lastSegmentId) > 0)
                .sorted(Comparator.comparing(Entry::id, order))
                .limit(limit)
                .map(entry -> new Unused(describe(entry), Instants.format(entry.file().committedAt()), false))
                .toList();
    }

    @GetMapping("/segments")
    List<?> allSegments(@RequestParam MultiValueMap<String, String> parameters) {
        List<String> names = parameters.get("datasources");
        boolean withStatus = parameters.containsKey("includeOvershadowedStatus");
        return tables.all().stream()
                .filter(table -> names == null || names.contains(table.name()))
                .flatMap(table -> table.segments().stream().map(segment -> withStatus
                        ? new Status(table.describe(segment), false, Placement.REPLICAS, segment.rows())
                        : table.describe(segment)))
                .toList();
    }

    private List<Entry> unused(String table) {
        return entries.unused(table).stream().filter(entry -> !entry.file().holdsIds()).toList();
    }

    private DataSource.Segment describe(Entry entry) {
        TableFile file = entry.file();
        return DataSource.Segment.of(
                entry.table(), file.segment(), documents.get(file.schema(), SegmentSchema.class), file.committedAt(),
                DruidSegments.shardSpec(file.segment(), 0, 0));
    }

    private DataSource table(String name) {
        return tables.find(name).orElseThrow(() -> notFound("datasource", name));
    }

    private static RowanException notFound(String what, String name) {
        return new RowanException(RowanException.Category.NOT_FOUND, "There is no " + what + " [" + name + "]");
    }
}
