package dev.rowan.planner.nativequery;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.plan.WindowCall;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Steps that several query types add to their plans. */
final class Steps {
    private Steps() {}

    static Plan filter(Plan input, Expr condition) {
        return condition.equals(Expr.Literal.TRUE) ? input : new Plan.Filter(input, condition);
    }

    static Plan limit(Plan input, long offset, long limit) {
        return offset == 0 && limit == Plan.NO_LIMIT ? input : new Plan.Limit(input, offset, limit);
    }

    /** The {@code limit} field, in which zero means none, as some clients always send the field. */
    static long limitOf(Clause parent) {
        long limit = parent.get("limit").wholeFrom(0, 0);
        return limit == 0 ? Plan.NO_LIMIT : limit;
    }

    /** Gives the outputs of a page of the input's rows, in the given order. */
    static Plan page(Plan input, List<Expr> outputs, List<Ordering> order, long offset, long limit) {
        if (order.isEmpty()) {
            return limit(new Plan.Project(input, outputs), offset, limit);
        }
        List<Expr> columns = new ArrayList<>(outputs);
        List<SortKey> keys = keys(order, columns);
        long kept = limit > Plan.NO_LIMIT - offset ? Plan.NO_LIMIT : offset + limit;
        Plan sorted = limit(new Plan.Sort(new Plan.Project(input, columns), keys, kept), offset, Plan.NO_LIMIT);
        return firstColumns(sorted, outputs.size());
    }

    /**
     * Gives the outputs of the first rows of each time bucket, bucket by bucket.
     *
     * @param outputs of which the first is the bucket
     */
    static Plan firstOfEachBucket(Plan input, List<Expr> outputs, List<Ordering> order, long limit, Timeline timeline) {
        if (timeline.isOneBucket()) {
            return page(input, outputs, order, 0, limit);
        }
        List<Expr> columns = new ArrayList<>(outputs);
        List<SortKey> keys = keys(order, columns);
        WindowCall place = new WindowCall.Positional(
                WindowCall.Kind.ROW_NUMBER, List.of(), false, WindowCall.Frame.WHOLE_PARTITION, DataType.LONG);
        Plan ranked = new Plan.Window(new Plan.Project(input, columns), List.of(0), keys, List.of(place));
        Plan kept = new Plan.Filter(ranked, Functions.call("<=", ranked.columns().getLast(), Expr.of(limit)));
        List<SortKey> byPlace = List.of(SortKey.of(0, timeline.descending()), SortKey.of(columns.size(), false));
        return firstColumns(new Plan.Sort(kept, byPlace, Plan.NO_LIMIT), outputs.size());
    }

    private static Plan firstColumns(Plan input, int count) {
        List<Expr> columns = input.columns();
        return columns.size() == count ? input : new Plan.Project(input, columns.subList(0, count));
    }

    /** Adds to the columns whichever keys are not among them. */
    private static List<SortKey> keys(List<Ordering> order, List<Expr> columns) {
        Map<Expr, Integer> places = new HashMap<>();
        for (int column = 0; column < columns.size(); column++) {
            places.putIfAbsent(columns.get(column), column);
        }
        Map<Integer, SortKey> keys = new LinkedHashMap<>();
        for (Ordering ordering : order) {
            int column = places.computeIfAbsent(ordering.key(), key -> {
                columns.add(key);
                return columns.size() - 1;
            });
            keys.putIfAbsent(column, new SortKey(column, ordering.descending(), ordering.nullsFirst()));
        }
        return List.copyOf(keys.values());
    }

    record Ordering(Expr key, boolean descending, boolean nullsFirst) {
        /** Null is the least value. */
        static Ordering of(Expr key, boolean descending) {
            return new Ordering(key, descending, !descending);
        }
    }
}
