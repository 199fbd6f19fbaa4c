package dev.rowan.planner.optimize;

import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns several sums of one column plus different constants into one sum and one count. */
final class ShiftedSums {
    private ShiftedSums() {}

    private record Shifted(Expr column, Expr constant) {
        static @Nullable Shifted of(AggregateCall call) {
            return call.function().equals("sum") && !call.distinct() && call.type().equals(DataType.LONG)
                    && call.arguments().getFirst() instanceof Expr.Call(String function, List<Expr> terms, _)
                    && function.equals("+") && terms.getFirst() instanceof Expr.Column
                    && terms.getLast() instanceof Expr.Literal
                    ? new Shifted(terms.getFirst(), terms.getLast())
                    : null;
        }
    }

    /** @param lowering what an aggregation, changed or not, is to be replaced by */
    static Plan rewrite(Plan.Aggregate aggregate, Function<Plan.Aggregate, Plan> lowering) {
        if (aggregate.calls().stream().map(Shifted::of).filter(Objects::nonNull).count() < 2) {
            return lowering.apply(aggregate);
        }
        int keyCount = aggregate.keys().size();
        List<AggregateCall> calls = new ArrayList<>();
        Function<AggregateCall, Expr> resultOf = call -> {
            if (!calls.contains(call)) {
                calls.add(call);
            }
            return new Expr.Column(keyCount + calls.indexOf(call), call.type());
        };
        List<Expr> results = new ArrayList<>(aggregate.columns().subList(0, keyCount));
        for (AggregateCall call : aggregate.calls()) {
            Shifted shifted = Shifted.of(call);
            if (shifted == null) {
                results.add(resultOf.apply(call));
            } else {
                Expr sum = resultOf.apply(Aggregates.call("sum", shifted.column()).withFilter(call.filter()));
                Expr count = resultOf.apply(Aggregates.call("count", shifted.column()).withFilter(call.filter()));
                results.add(Functions.call("+", sum, Functions.call("*", count, shifted.constant())));
            }
        }
        return Inlining.project(
                lowering.apply(new Plan.Aggregate(aggregate.input(), aggregate.keys(), calls)), results);
    }
}
