package dev.rowan.planner.nativequery;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.PlanExecutor;
import dev.rowan.engine.table.Catalog;
import java.util.List;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;

/** Answers Druid's native JSON queries. */
public final class NativeQueries {
    /** Context keys that cannot be ignored, because a client would then misread the result. */
    private static final List<String> OTHER_SHAPES = List.of("bySegment", "serializeDateTimeAsLong");

    private NativeQueries() {}

    /**
     * Checks and plans a query, and gives what runs it and writes its whole result.
     *
     * @param origins tells how the segments of a table were made, for {@code segmentMetadata}
     */
    public static Consumer<JsonGenerator> prepare(
            Clause query, Catalog catalog, PlanExecutor executor, SegmentOrigin.Source origins) {
        Environment environment = new Environment(catalog, executor);
        for (String key : OTHER_SHAPES) {
            Clause option = query.required().get("context").get(key);
            if (option.flag(false)) {
                throw option.invalid("Results in this shape are not supported");
            }
        }
        Consumer<JsonGenerator> items = switch (query.get("queryType").text()) {
            case "segmentMetadata" -> new SegmentMetadataQuery(query, environment, origins)::write;
            case "search" -> new SearchQuery(query, environment)::write;
            default -> lower(query, environment)::write;
        };
        return json -> {
            json.writeStartArray();
            items.accept(json);
            json.writeEndArray();
        };
    }

    static NativeQuery lower(Clause query, Environment environment) {
        Clause type = query.get("queryType");
        return switch (type.text()) {
            case "timeseries" -> new TimeseriesQuery(query, environment);
            case "topN" -> new TopNQuery(query, environment);
            case "groupBy" -> new GroupByQuery(query, environment);
            case "scan" -> new ScanQuery(query, environment);
            case "timeBoundary", "dataSourceMetadata" -> new TimeBoundaryQuery(query, environment);
            case "search", "segmentMetadata" -> throw type.invalid("A [" + type.text() + "] cannot be a subquery");
            case "select" -> throw type.invalid("Druid has removed the [select] query. Use [scan]");
            default -> throw type.invalid("Unknown query type [" + type.text() + "]");
        };
    }

    /** The query's input, for the types that need intervals. */
    static QueryInput input(Clause query, Environment environment) {
        query.get("intervals").required();
        return new QueryInput(query, environment);
    }

    static List<Aggregator> aggregators(Clause query, QueryInput input) {
        return query.get("aggregations").map(spec -> Aggregators.lower(spec, input.scope()));
    }

    static Plan aggregate(Plan rows, List<Expr> keys, List<Aggregator> aggregators) {
        return new Plan.Aggregate(rows, keys, aggregators.stream().map(Aggregator::call).toList());
    }
}
