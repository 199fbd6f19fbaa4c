package dev.rowan.planner.nativequery;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** The first values of one dimension in each time bucket. Unlike Druid's, it is exact. */
final class TopNQuery implements NativeQuery {
    private final Clause query;
    private final QueryInput input;
    private final Outputs outputs;
    private final Plan plan;

    /** How a metric spec ranks the groups, and which of them it admits. */
    private record Ranking(Steps.Ordering order, Expr admitted) {}

    TopNQuery(Clause query, Environment environment) {
        this.query = query;
        input = NativeQueries.input(query, environment);
        Dimension dimension = Dimension.of(query.get("dimension").required(), input.scope());
        List<Aggregator> aggregators = NativeQueries.aggregators(query, input);
        List<Expr> keys = new ArrayList<>(input.bucketKey());
        keys.add(dimension.key());
        Plan groups = NativeQueries.aggregate(Steps.filter(input.rows(), dimension.hasValue()), keys, aggregators);

        List<Expr> columns = groups.columns();
        Expr value = dimension.shown(columns.get(keys.size() - 1));
        outputs = new Outputs(query, environment);
        outputs.add(dimension.name(), value);
        outputs.addAll(aggregators, columns);
        Ranking ranking = rank(query.get("metric").required(), value, false);
        Expr bucket = input.timeline().isOneBucket() ? Expr.of(input.firstTime()) : columns.getFirst();
        plan = Steps.firstOfEachBucket(
                Steps.filter(groups, ranking.admitted()),
                outputs.shownAfter(bucket),
                List.of(ranking.order(), Steps.Ordering.of(value, false)),
                query.get("threshold").wholeFrom(1),
                input.timeline());
    }

    private Ranking rank(Clause metric, Expr value, boolean inverted) {
        if (!metric.isObject()) {
            Steps.Ordering order = outputs.ordering(metric, !inverted);
            return new Ranking(new Steps.Ordering(order.key(), order.descending(), false), Expr.Literal.TRUE);
        }
        return switch (metric.get("type").text("numeric")) {
            case "numeric" -> rank(metric.get("metric").required(), value, inverted);
            case "inverted" -> rank(metric.get("metric").required(), value, !inverted);
            case "dimension" -> byValue(StringOrder.of(metric.get("ordering")), metric, value, inverted);
            case "lexicographic" -> byValue(StringOrder.LEXICOGRAPHIC, metric, value, inverted);
            case "alphaNumeric" -> byValue(StringOrder.ALPHANUMERIC, metric, value, inverted);
            default -> throw metric.unknownType("topN metric");
        };
    }

    private static Ranking byValue(StringOrder order, Clause metric, Expr value, boolean inverted) {
        Expr key = order.key(value);
        Steps.Ordering nullsFirst = new Steps.Ordering(key, inverted, true);
        Clause stop = metric.get("previousStop");
        if (!stop.isPresent()) {
            return new Ranking(nullsFirst, Expr.Literal.TRUE);
        }
        Expr stopKey = order.isOwnOrderOf(value.type()) && value.type().isNumeric()
                ? ValueFilters.number(stop.text())
                : order.key(Expr.of(stop.text()));
        return new Ranking(nullsFirst, Functions.call(inverted ? "<" : ">", key, stopKey));
    }

    @Override
    public void write(JsonGenerator json) {
        BucketLists.write(json, input, plan, outputs.names(), bucketsAlwaysShown());
    }

    private List<Long> bucketsAlwaysShown() {
        if (input.source().table() == null || query.get("context").get("skipEmptyBuckets").flag(false)) {
            return List.of();
        }
        Timeline occupied = input.occupiedTime();
        if (occupied.isOneBucket()) {
            return occupied.intervals().isEmpty() ? List.of() : List.of(occupied.start());
        }
        return occupied.buckets(Plan.NO_LIMIT).orElse(List.of());
    }

    @Override
    public Relation asDataSource() {
        return outputs.asDataSource(plan, true);
    }
}
