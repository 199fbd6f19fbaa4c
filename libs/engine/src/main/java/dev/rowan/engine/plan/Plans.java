package dev.rowan.engine.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Walks over plans. */
public final class Plans {
    private Plans() {}

    public static List<Plan> inputs(Plan plan) {
        return switch (plan) {
            case Plan.Scan _, Plan.Values _, Plan.Input _ -> List.of();
            case Plan.Filter filter -> List.of(filter.input());
            case Plan.Project project -> List.of(project.input());
            case Plan.Expand expand -> List.of(expand.input());
            case Plan.Unnest unnest -> List.of(unnest.input());
            case Plan.Aggregate aggregate -> List.of(aggregate.input());
            case Plan.Sort sort -> List.of(sort.input());
            case Plan.Limit limit -> List.of(limit.input());
            case Plan.Window window -> List.of(window.input());
            case Plan.Join join -> List.of(join.left(), join.right());
            case Plan.UnionAll union -> union.inputs();
        };
    }

    /** The same step over other inputs, which have the same types. */
    public static Plan replaceInputs(Plan plan, UnaryOperator<Plan> replacement) {
        return switch (plan) {
            case Plan.Scan _, Plan.Values _, Plan.Input _ -> plan;
            case Plan.Filter(var input, var condition) -> new Plan.Filter(replacement.apply(input), condition);
            case Plan.Project(var input, var expressions) -> new Plan.Project(replacement.apply(input), expressions);
            case Plan.Expand(var input, var projections) -> new Plan.Expand(replacement.apply(input), projections);
            case Plan.Unnest(var input, var list, var keepEmpty) ->
                    new Plan.Unnest(replacement.apply(input), list, keepEmpty);
            case Plan.Aggregate(var input, var keys, var calls, var step) ->
                    new Plan.Aggregate(replacement.apply(input), keys, calls, step);
            case Plan.Sort(var input, var keys, var limit) -> new Plan.Sort(replacement.apply(input), keys, limit);
            case Plan.Limit(var input, var offset, var limit) ->
                    new Plan.Limit(replacement.apply(input), offset, limit);
            case Plan.Window(var input, var partitionBy, var orderBy, var calls) ->
                    new Plan.Window(replacement.apply(input), partitionBy, orderBy, calls);
            case Plan.Join(var kind, var left, var right, var keys, var condition) ->
                    new Plan.Join(kind, replacement.apply(left), replacement.apply(right), keys, condition);
            case Plan.UnionAll(var inputs) -> new Plan.UnionAll(inputs.stream().map(replacement).toList());
        };
    }

    /** Every step of one kind, from left to right. */
    public static <P extends Plan> List<P> find(Plan plan, Class<P> kind) {
        List<P> found = new ArrayList<>();
        collect(plan, kind, found);
        return found;
    }

    private static <P extends Plan> void collect(Plan plan, Class<P> kind, List<P> found) {
        for (Plan input : inputs(plan)) {
            collect(input, kind, found);
        }
        if (kind.isInstance(plan)) {
            found.add(kind.cast(plan));
        }
    }

    /** How many rows of its input a limit reads. */
    public static long rowsRead(Plan.Limit limit) {
        return limit.limit() > Plan.NO_LIMIT - limit.offset() ? Plan.NO_LIMIT : limit.offset() + limit.limit();
    }
}
