package dev.rowan.planner.nativequery;

import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.table.SegmentList;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.DataType;
import dev.rowan.planner.expression.Scope;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What every query type starts from: its datasource, virtual columns, intervals and filter. */
final class QueryInput {
    private final Environment environment;
    private final Relation source;
    private final Timeline timeline;
    private final VirtualColumns virtualColumns;
    private final Expr time;
    private final Plan rows;

    QueryInput(Clause query, Environment environment) {
        this.environment = environment;
        source = DataSources.lower(query.get("dataSource"), environment);
        timeline = Timeline.of(query);
        virtualColumns = new VirtualColumns(query.get("virtualColumns"), environment.scopeOf(source));
        // Rows that have no time, such as a lookup's, are in every interval.
        boolean timed = source.names().contains(Relation.TIME);
        time = timed ? Functions.cast(scope().column(Relation.TIME), DataType.LONG) : Expr.of(timeline.start());
        Expr inTime = timed && !timeline.isEternity() ? Terms.within(time, timeline.intervals()) : Expr.Literal.TRUE;
        rows = Steps.filter(source.plan(), Terms.both(inTime, Filters.lower(query.get("filter"), scope())));
    }

    /** The rows that are in the intervals and pass the filter. The scope's columns are this plan's. */
    Plan rows() {
        return rows;
    }

    Scope scope() {
        return virtualColumns.scope();
    }

    Environment environment() {
        return environment;
    }

    Relation source() {
        return source;
    }

    Set<String> virtualNames() {
        return virtualColumns.names();
    }

    Timeline timeline() {
        return timeline;
    }

    Expr time() {
        return time;
    }

    /** The key to group by for the query's granularity; none for {@code all}. */
    List<Expr> bucketKey() {
        return timeline.isOneBucket() ? List.of() : List.of(Granularities.floor(time, timeline.granularity()));
    }

    /** The query's time from the datasource's first row to its last, whatever the filter. */
    Timeline occupiedTime() {
        Table table = source.table();
        if (table != null) {
            SegmentList segments = SegmentList.of(table.segments());
            if (segments.isEmpty()) {
                return timeline.within(new Interval(0, 0));
            }
            if (isWhole(segments.getFirst()) && isWhole(segments.get(segments.firstReaching(segments.maxTime())))) {
                return timeline.within(new Interval(segments.getFirst().minTime(), segments.maxTime() + 1));
            }
        }
        List<AggregateCall> calls = List.of(Aggregates.call("min", time), Aggregates.call("max", time));
        Plan extent = new Plan.Aggregate(source.plan(), List.of(), calls);
        List<@Nullable Object> ends = environment.executor().rows(extent).getFirst();
        return timeline.within(ends.getFirst() instanceof Long first && ends.getLast() instanceof Long last
                ? new Interval(Instants.checked(first), Instants.checked(last) + 1)
                : new Interval(0, 0));
    }

    /** The timestamp of the one bucket of granularity {@code all}: the query's start, or a table's if that is later. */
    long firstTime() {
        if (source.table() == null) {
            return timeline.start();
        }
        Timeline occupied = occupiedTime();
        return occupied.intervals().isEmpty() ? timeline.start() : occupied.start();
    }

    private static boolean isWhole(SegmentRef segment) {
        Interval rows = new Interval(segment.minTime(), segment.maxTime() + 1);
        return !segment.storageKey().equals(SegmentRef.NO_FILE)
                && segment.visible().stream().anyMatch(visible -> visible.encloses(rows));
    }
}
