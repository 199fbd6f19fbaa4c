package dev.rowan.planner.optimize;

import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.Plans;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Simplifies each aggregation's calls and keys, and lowers what the operators do not do themselves. */
public final class AggregateRewrites {
    private static final Set<String> IGNORING_REPEATS = Set.of("min", "max", "bit_and", "bit_or");
    private static final Set<String> IGNORING_NULLS = Set.of("count", "sum", "avg", "min", "max");

    private AggregateRewrites() {}

    static Plan apply(Plan plan) {
        Plan rewritten = Plans.replaceInputs(plan, AggregateRewrites::apply);
        if (rewritten instanceof Plan.Aggregate aggregate && aggregate.step() == Plan.Step.COMPLETE) {
            return ShiftedSums.rewrite(aggregate, AggregateRewrites::dropDerivedKeys);
        }
        if (rewritten instanceof Plan.Project project && project.input() instanceof Plan.Project) {
            return Inlining.project(project.input(), project.expressions());
        }
        return rewritten;
    }

    /** A key that follows from other keys splits no group, so it is computed once a group and not once a row. */
    private static Plan dropDerivedKeys(Plan.Aggregate aggregate) {
        Set<Integer> grouped = new HashSet<>();
        for (Expr key : aggregate.keys()) {
            // Other types have values that group together and yet differ, such as 0.0 and -0.0.
            if (key instanceof Expr.Column column
                    && (key.type().equals(DataType.LONG) || key.type().equals(DataType.STRING))) {
                grouped.add(column.index());
            }
        }
        List<Expr> keys = new ArrayList<>(aggregate.keys());
        if (!grouped.isEmpty()) {
            keys.removeIf(key -> !(key instanceof Expr.Column)
                    && !key.type().equals(DataType.MULTI_STRING)
                    && key.columns().stream().allMatch(grouped::contains));
        }
        Plan lowered = lower(aggregate.input(), keys, aggregate.calls());
        if (keys.size() == aggregate.keys().size()) {
            return lowered;
        }
        List<Expr> columns = lowered.columns();
        List<Expr> restored = new ArrayList<>();
        int nextKey = 0;
        for (Expr key : aggregate.keys()) {
            boolean kept = nextKey < keys.size() && keys.get(nextKey).equals(key);
            restored.add(kept ? columns.get(nextKey++) : key.replaceColumns(read -> columns.get(keys.indexOf(read))));
        }
        restored.addAll(columns.subList(keys.size(), columns.size()));
        return Inlining.project(lowered, restored);
    }

    private static Plan lower(Plan input, List<Expr> keys, List<AggregateCall> calls) {
        List<AggregateCall> simplified = new ArrayList<>(calls);
        simplified.replaceAll(AggregateRewrites::simplify);
        Plan.Aggregate aggregate = unnestKeys(new Plan.Aggregate(input, keys, simplified));
        for (AggregateCall call : simplified) {
            if (call.distinct()) {
                return DistinctAggregates.rewrite(aggregate);
            }
        }
        return StagedAggregates.rewrite(aggregate);
    }

    public static Plan.Aggregate unnestKeys(Plan.Aggregate aggregate) {
        Plan input = aggregate.input();
        List<Expr> keys = new ArrayList<>(aggregate.keys());
        for (int key = 0; key < keys.size(); key++) {
            if (keys.get(key).type().equals(DataType.MULTI_STRING)) {
                input = new Plan.Unnest(input, keys.get(key), true);
                keys.set(key, input.columns().getLast());
            }
        }
        return new Plan.Aggregate(input, keys, aggregate.calls(), aggregate.step());
    }

    public static AggregateCall simplify(AggregateCall call) {
        String function = call.function();
        if (call.distinct() && IGNORING_REPEATS.contains(function)) {
            return simplify(new AggregateCall(function, call.arguments(), false, call.filter(), call.type()));
        }
        if (call.distinct() || call.arguments().size() != 1 || !IGNORING_NULLS.contains(function)) {
            return call;
        }
        Expr argument = call.arguments().getFirst();
        if (function.equals("count") && argument instanceof Expr.Literal literal && literal.value() != null) {
            return Aggregates.call("count").withFilter(call.filter());
        }
        if (argument instanceof Expr.Call(String name, List<Expr> branches, DataType type)
                && name.equals("case_searched")
                && hasOneBranch(branches)
                && branches.get(1).type().equals(type)) {
            List<Expr> terms = new ArrayList<>(call.filter().conjuncts());
            terms.addAll(branches.getFirst().conjuncts());
            Expr filter = FilterPushdown.and(terms);
            return simplify(new AggregateCall(function, List.of(branches.get(1)), false, filter, call.type()));
        }
        return call;
    }

    private static boolean hasOneBranch(List<Expr> branches) {
        return branches.size() == 2
                || (branches.size() == 3 && branches.getLast() instanceof Expr.Literal rest && rest.value() == null);
    }
}
