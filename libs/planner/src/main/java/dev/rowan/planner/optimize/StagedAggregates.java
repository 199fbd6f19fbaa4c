package dev.rowan.planner.optimize;

import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.StateMerge;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Aggregates by plain values first, where the keys cost much to make for each row, and then merges those groups. */
final class StagedAggregates {
    private StagedAggregates() {}

    /** The aggregation has no distinct calls and no multi-value keys. */
    static Plan rewrite(Plan.Aggregate aggregate) {
        if (aggregate.input() instanceof Plan.Expand expand) {
            return underExpansion(aggregate, expand);
        }
        Set<Expr> parts = new LinkedHashSet<>();
        aggregate.keys().forEach(key -> replaceParts(key, part -> {
            parts.add(part);
            return part;
        }));
        if (parts.isEmpty() || aggregate.keys().stream().noneMatch(StagedAggregates::joinsColumns)) {
            return aggregate;
        }
        List<Expr> inner = List.copyOf(parts);
        List<Expr> keys =
                aggregate.keys().stream().map(key -> replaceParts(key, part -> columnOf(part, inner))).toList();
        Plan states = new Plan.Aggregate(aggregate.input(), inner, aggregate.calls(), Plan.Step.PARTIAL);
        return new Plan.Aggregate(states, keys, StateMerge.of(aggregate.calls(), inner.size()));
    }

    /** Joined text has about as many values as its parts have together, so grouping by those adds few groups. */
    private static boolean joinsColumns(Expr key) {
        return key instanceof Expr.Call call && call.function().equals("concat") && key.type().equals(DataType.STRING)
                && key.columns().cardinality() > 1;
    }

    private static Expr replaceParts(Expr key, UnaryOperator<Expr> replacement) {
        if (!(key instanceof Expr.Call call) || !joinsColumns(key)) {
            return replacement.apply(key);
        }
        List<Expr> parts = new ArrayList<>(call.arguments());
        parts.replaceAll(part -> switch (part) {
            case Expr.Literal _ -> part;
            case Expr.Call(String function, List<Expr> cast, DataType type)
                    when function.equals("cast") && cast.getFirst().type().equals(DataType.LONG) ->
                    new Expr.Call(function, List.of(replacement.apply(cast.getFirst()), cast.getLast()), type);
            default -> replacement.apply(part);
        });
        return new Expr.Call(call.function(), parts, call.type());
    }

    /** Where one grouping set has the keys of all the others, its groups are repeated for them instead of the rows. */
    private static Plan underExpansion(Plan.Aggregate aggregate, Plan.Expand expand) {
        List<List<Expr>> sets = new ArrayList<>();
        Set<List<AggregateCall>> calls = new HashSet<>();
        for (List<Expr> projection : expand.projections()) {
            UnaryOperator<Expr> below = expression -> expression.replaceColumns(read -> projection.get(read.index()));
            sets.add(aggregate.keys().stream().map(below).toList());
            calls.add(aggregate.calls().stream().map(call -> call.replaceExpressions(below)).toList());
        }
        List<Expr> finest =
                sets.stream().flatMap(List::stream).filter(key -> !(key instanceof Expr.Literal)).distinct().toList();
        if (calls.size() > 1 || finest.isEmpty() || sets.stream().noneMatch(set -> set.containsAll(finest))) {
            return aggregate;
        }
        List<AggregateCall> shared = calls.iterator().next();
        Plan states = new Plan.Aggregate(expand.input(), finest, shared, Plan.Step.PARTIAL);
        List<Expr> stateColumns = states.columns().subList(finest.size(), states.types().size());
        Plan repeated = new Plan.Expand(states, sets.stream()
                .map(set -> Stream.concat(
                        set.stream().map(key -> key instanceof Expr.Literal ? key : columnOf(key, finest)),
                        stateColumns.stream()).toList())
                .toList());
        int keyCount = aggregate.keys().size();
        return new Plan.Aggregate(repeated, repeated.columns().subList(0, keyCount), StateMerge.of(shared, keyCount));
    }

    private static Expr columnOf(Expr key, List<Expr> keys) {
        return new Expr.Column(keys.indexOf(key), key.type());
    }
}
