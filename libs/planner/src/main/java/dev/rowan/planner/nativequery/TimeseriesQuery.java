package dev.rowan.planner.nativequery;

import dev.rowan.engine.aggregate.Accumulator;
import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Scratch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** An aggregation by time bucket, in which buckets without rows are shown too. */
final class TimeseriesQuery implements NativeQuery {
    private final Clause query;
    private final QueryInput input;
    private final Timeline timeline;
    private final List<Aggregator> aggregators;
    private final long limit;
    private final boolean skipsEmpty;
    private final Result result;

    /** A plan that gives the bucket, then the outputs. */
    private record Result(Plan plan, Outputs outputs) {}

    TimeseriesQuery(Clause query, Environment environment) {
        this.query = query;
        input = NativeQueries.input(query, environment);
        timeline = input.timeline();
        aggregators = NativeQueries.aggregators(query, input);
        limit = Steps.limitOf(query);
        skipsEmpty = query.get("context").get("skipEmptyBuckets").flag(false);
        result = timeline.isOneBucket() ? total(input.rows(), input.firstTime(), skipsEmpty) : byBucket();
    }

    private Result total(Plan rows, long timestamp, boolean needsRows) {
        List<Aggregator> counted = new ArrayList<>(aggregators);
        if (needsRows) {
            counted.addFirst(Aggregator.plain("", Aggregates.call("count")));
        }
        Plan totals = NativeQueries.aggregate(rows, List.of(), counted);
        if (needsRows) {
            totals = new Plan.Filter(totals, Functions.condition(totals.columns().getFirst()));
        }
        Outputs outputs = outputs(Expr.of(timestamp), totals.columns());
        return new Result(new Plan.Project(totals, outputs.shownAfter(Expr.of(timestamp))), outputs);
    }

    private Result byBucket() {
        Plan groups = NativeQueries.aggregate(input.rows(), input.bucketKey(), aggregators);
        if (!skipsEmpty) {
            groups = withEmptyBuckets(groups);
        }
        Expr bucket = groups.columns().getFirst();
        Outputs outputs = outputs(bucket, groups.columns());
        List<Steps.Ordering> order = List.of(Steps.Ordering.of(bucket, timeline.descending()));
        return new Result(Steps.page(groups, outputs.shownAfter(bucket), order, 0, limit), outputs);
    }

    private Plan withEmptyBuckets(Plan groups) {
        List<Long> starts = input.occupiedTime().buckets(limit).orElseThrow(() -> query.get("granularity").invalid(
                "It makes more than " + Timeline.MAX_BUCKETS + " buckets. Use a coarser one or shorter intervals,"
                        + " or set [skipEmptyBuckets] in the context"));
        List<List<@Nullable Object>> rows = new ArrayList<>(starts.size());
        starts.forEach(start -> rows.add(Collections.singletonList(start)));
        Expr bucket = new Expr.Column(0, DataType.LONG);
        Plan joined = new Plan.Join(Plan.JoinKind.LEFT, new Plan.Values(List.of(DataType.LONG), rows), groups,
                List.of(new Plan.JoinKey(bucket, bucket, false)), Expr.Literal.TRUE);

        List<Expr> columns = joined.columns();
        Expr hasRows = Functions.call("notnull", columns.get(1));
        List<Expr> filled = new ArrayList<>(List.of(bucket));
        for (Aggregator aggregator : aggregators) {
            Expr value = columns.get(filled.size() + 1);
            Expr.Literal empty = ofNoRows(aggregator.call());
            filled.add(empty.value() == null ? value : Terms.when(hasRows, value, empty));
        }
        return new Plan.Project(joined, filled);
    }

    private static Expr.Literal ofNoRows(AggregateCall call) {
        Accumulator accumulator = Aggregates.newAccumulator(call);
        accumulator.grow(1);
        return new Expr.Literal(accumulator.finish(0, 1, Scratch.HEAP).get(0), call.type());
    }

    private Outputs outputs(Expr bucket, List<Expr> columns) {
        Outputs outputs = new Outputs(query, input.environment());
        outputs.addTimestampField(bucket);
        return outputs.addAll(aggregators, columns);
    }

    @Override
    public void write(JsonGenerator json) {
        LongSummaryStatistics written = write(json, result, timeline::format);
        if (query.get("context").get("grandTotal").flag(false)) {
            Plan rows = input.rows();
            if (written.getCount() == limit && !timeline.isOneBucket()) {
                // The total is of the buckets that the limit let through.
                Interval shown = new Interval(written.getMin(), timeline.granularity().next(written.getMax()));
                rows = new Plan.Filter(rows, Terms.within(input.time(), List.of(shown)));
            }
            write(json, total(rows, timeline.start(), false), _ -> null);
        }
    }

    private LongSummaryStatistics write(JsonGenerator json, Result rows, LongFunction<@Nullable String> timestamps) {
        RowWriter writer = new RowWriter(rows.plan(), rows.outputs().names());
        LongSummaryStatistics buckets = new LongSummaryStatistics();
        RowWriter.forEachRow(input.environment(), rows.plan(), (batch, row) -> {
            long bucket = RowWriter.bucketOf(batch, row);
            buckets.accept(bucket);
            RowWriter.startResult(json, timestamps.apply(bucket));
            writer.writeObject(json, batch, row);
            json.writeEndObject();
        });
        return buckets;
    }

    @Override
    public Relation asDataSource() {
        return result.outputs().asDataSource(result.plan(), true);
    }
}
