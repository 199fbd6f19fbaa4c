package dev.rowan.planner.nativequery;

import static java.util.Objects.requireNonNull;

import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.time.Intervals;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.json.JsonMapper;

/** Describes the segments that meet the query's intervals, one by one or merged. */
final class SegmentMetadataQuery {
    private static final long DEFAULT_HISTORY_MILLIS = Duration.ofDays(7).toMillis();
    private static final JsonMapper MAPPER = JsonMapper.shared();

    private final Clause query;
    private final Environment environment;
    private final Set<String> analyses;
    private final Predicate<String> included;
    private final String strategy;
    private final List<Part> parts = new ArrayList<>();
    /** The segments of one time chunk share their columns' figures, as a plan can pick rows only by time. */
    private final Map<List<Object>, ColumnAnalysis> analysed = new HashMap<>();

    private record Part(Table table, SegmentRef segment, SegmentOrigin origin) {}

    SegmentMetadataQuery(Clause query, Environment environment, SegmentOrigin.Source origins) {
        this.query = query;
        this.environment = environment;
        Clause types = query.get("analysisTypes");
        analyses = !types.isPresent() ? Set.of("cardinality", "interval", "minmax") : Set.copyOf(types.map(
                type -> type.required().oneOf("cardinality", "size", "interval", "aggregators", "minmax",
                        "timestampSpec", "queryGranularity", "rollup", "projections")));
        Clause toInclude = query.get("toInclude");
        included = switch (toInclude.get("type").oneOf("all", "none", "list")) {
            case "all" -> _ -> true;
            case "none" -> _ -> false;
            default -> Set.copyOf(toInclude.get("columns").required().map(Clause::text))::contains;
        };
        strategy = query.get("lenientAggregatorMerge").flag(false)
                ? "lenient"
                : query.get("aggregatorMergeStrategy").oneOf("strict", "lenient", "earliest", "latest");
        for (String name : DataSources.tableNames(query.get("dataSource"))) {
            environment.table(name).ifPresent(table -> addParts(table, origins.of(table)));
        }
    }

    private void addParts(Table table, List<SegmentOrigin> origins) {
        long end = table.segments().stream().mapToLong(segment -> segment.chunk().end()).max().orElse(0);
        long lastRow = table.segments().stream().mapToLong(SegmentRef::maxTime).max().orElse(0);
        List<Interval> intervals = query.get("intervals").isPresent()
                ? Timeline.intervals(query.get("intervals"))
                : List.of(new Interval(Math.min(end - DEFAULT_HISTORY_MILLIS, lastRow), end));
        for (int i = 0; i < origins.size(); i++) {
            SegmentRef segment = table.segments().get(i);
            if (!Interval.intersect(segment.visible(), intervals).isEmpty()) {
                parts.add(new Part(table, segment, origins.get(i)));
            }
        }
    }

    void write(JsonGenerator json) {
        if (!query.get("merge").flag(false)) {
            parts.forEach(part -> write(json, part.segment().id(), List.of(part), part.segment().rows()));
        } else if (!parts.isEmpty()) {
            Plan count = new Plan.Aggregate(rowsOf(parts).plan(), List.of(), List.of(Aggregates.call("count")));
            long rows = (Long) requireNonNull(environment.executor().rows(count).getFirst().getFirst());
            write(json, parts.getLast().table().name() + "_merged", parts, rows);
        }
    }

    private void write(JsonGenerator json, String id, List<Part> described, long rowCount) {
        Map<String, ColumnAnalysis> columns = columns(described, rowCount);
        List<Interval> chunks = Interval.condense(described.stream().map(part -> part.segment().chunk()).toList());
        json.writeStartObject();
        json.writeStringProperty("id", id);
        writeAnalysis(json, "intervals", "interval", () -> chunks.stream().map(Intervals::format).toList());
        json.writePOJOProperty("columns", columns);
        json.writeNumberProperty("size", columns.values().stream().mapToLong(ColumnAnalysis::size).sum());
        json.writeNumberProperty("numRows", rowCount);
        writeAnalysis(json, "aggregators", "aggregators", () -> aggregators(described));
        writeAnalysis(json, "timestampSpec", "timestampSpec", () -> shared(described, SegmentOrigin::timestampSpec));
        writeAnalysis(json, "queryGranularity", "queryGranularity",
                () -> shared(described, SegmentOrigin::queryGranularity));
        writeAnalysis(json, "rollup", "rollup", () -> shared(described, SegmentOrigin::rollup));
        json.writeEndObject();
    }

    private void writeAnalysis(JsonGenerator json, String field, String analysis, Supplier<@Nullable Object> value) {
        json.writePOJOProperty(field, analyses.contains(analysis) ? value.get() : null);
    }

    private Map<String, ColumnAnalysis> columns(List<Part> described, long rowCount) {
        Map<String, DataType> types = new LinkedHashMap<>();
        described.stream().map(part -> part.origin().fields()).distinct().flatMap(List::stream)
                .filter(field -> !field.hidden() && included.test(field.name()))
                .forEach(field -> types.merge(field.name(), field.type(), DataType::wider));
        ColumnAnalysis.Wanted wanted = new ColumnAnalysis.Wanted(
                analyses.contains("cardinality"), analyses.contains("minmax"), analyses.contains("size"));
        Relation rows = rowsOf(described);
        Map<String, ColumnAnalysis> columns = new LinkedHashMap<>();
        types.forEach((name, type) -> columns.put(name, analysed.computeIfAbsent(
                List.of(rows.plan(), name, type, type.isNumeric() ? rowCount : 0),
                _ -> ColumnAnalysis.of(new Field(name, type), rows, rowCount, wanted, environment.executor()))));
        return columns;
    }

    /** The rows of the time in which the segments are visible. */
    private static Relation rowsOf(List<Part> described) {
        Map<String, List<Part>> byTable =
                described.stream().collect(Collectors.groupingBy(part -> part.table().name()));
        List<Relation> tables = new ArrayList<>();
        for (List<Part> own : byTable.values()) {
            List<Interval> visible = own.stream().flatMap(part -> part.segment().visible().stream()).toList();
            Relation table = Relation.of(own.getFirst().table());
            Expr time = table.columns().get(Relation.TIME);
            tables.add(time == null ? table : table.where(Terms.within(time, Interval.condense(visible))));
        }
        return DataSources.union(tables);
    }

    /** The value that all the segments agree on, or else null. */
    private static @Nullable Object shared(List<Part> described, Function<SegmentOrigin, Object> property) {
        List<Object> values = described.stream().map(Part::origin).map(property).distinct().toList();
        return values.size() == 1 && !values.getFirst().equals(Map.of()) ? values.getFirst() : null;
    }

    /** For each metric, the aggregator that merges it. The strategy settles those on which segments differ. */
    private @Nullable Map<String, @Nullable Object> aggregators(List<Part> described) {
        Map<String, List<Map<String, Object>>> found = new LinkedHashMap<>();
        for (Part part : described) {
            part.origin().aggregators().forEach((name, spec) -> found.computeIfAbsent(name, _ -> new ArrayList<>())
                    .add(Aggregators.combining(Clause.of(MAPPER.valueToTree(spec), name))));
        }
        Map<String, @Nullable Object> merged = new LinkedHashMap<>();
        for (Map.Entry<String, List<Map<String, Object>>> metric : found.entrySet()) {
            List<Map<String, Object>> specs = metric.getValue();
            boolean agreed = Set.copyOf(specs).size() == 1;
            if (!agreed && strategy.equals("strict")) {
                return null;
            }
            Map<String, Object> chosen = strategy.equals("latest") ? specs.getLast() : specs.getFirst();
            merged.put(metric.getKey(), !agreed && strategy.equals("lenient") ? null : chosen);
        }
        return merged;
    }
}
