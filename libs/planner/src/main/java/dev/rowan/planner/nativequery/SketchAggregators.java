package dev.rowan.planner.nativequery;

import static dev.rowan.engine.function.Functions.call;

import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.type.DataType;
import dev.rowan.planner.expression.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Lowers the aggregators that build or merge sketches. */
final class SketchAggregators {
    static final int DEFAULT_LG_K = 12;
    static final int DEFAULT_THETA_SIZE = 16_384;

    private SketchAggregators() {}

    static Aggregator lower(Clause aggregator, Scope scope) {
        Aggregator sketch = switch (aggregator.type()) {
            case "cardinality" -> cardinality(aggregator, scope);
            case "hyperUnique" -> distinct(aggregator, Aggregates.call("hyper_unique",
                    input(aggregator, scope, aggregator.get("isInputHyperUnique").flag(false), "hyperUnique")));
            case "HLLSketchBuild", "HLLSketchMerge" -> distinct(aggregator, Aggregates.call("hll_sketch",
                    input(aggregator, scope, aggregator.type().equals("HLLSketchMerge"), "HLLSketch"),
                    Expr.of(aggregator.get("lgK").whole(DEFAULT_LG_K)), hllType(aggregator)));
            case "thetaSketch" -> theta(aggregator, scope);
            case "quantilesDoublesSketch", "quantilesDoublesSketchMerge", "approxHistogram", "approxHistogramFold" ->
                    quantiles("quantiles_sketch", aggregator, scope);
            case "KllDoublesSketch", "KllDoublesSketchMerge", "KllFloatsSketch", "KllFloatsSketchMerge" ->
                    quantiles("kll_sketch", aggregator, scope);
            default -> throw aggregator.unknownType("aggregator");
        };
        return aggregator.get("shouldFinalize").flag(true) ? sketch : sketch.finalizing(UnaryOperator.identity());
    }

    static Expr hllType(Clause clause) {
        return Expr.of(clause.get("tgtHllType").oneOf("HLL_4", "HLL_6", "HLL_8"));
    }

    /** A distinct count: a LONG when it is rounded. */
    static Expr estimate(Expr sketch, boolean round) {
        Expr estimate = call("sketch_estimate", sketch, Expr.of(round ? 1 : 0));
        return round ? Functions.cast(estimate, DataType.LONG) : estimate;
    }

    static Expr thetaEstimate(Expr sketch, Clause options) {
        Clause deviations = options.get("errorBoundsStdDev");
        return deviations.isPresent()
                ? call("theta_sketch_estimate_with_error_bounds", sketch, Expr.of(deviations.whole()))
                : estimate(sketch, false);
    }

    private static Expr field(Clause aggregator, Scope scope) {
        String name = aggregator.get("fieldName").text();
        return scope.companion(Relation.sketchOf(name)).orElseGet(() -> scope.column(name));
    }

    private static Expr input(Clause aggregator, Scope scope, boolean serialized, String family) {
        Expr field = field(aggregator, scope);
        return serialized ? Functions.cast(field, DataType.sketch(family)) : field;
    }

    private static Aggregator cardinality(Clause aggregator, Scope scope) {
        List<Expr> fields =
                aggregator.get("fields", "fieldNames").atLeast(1).map(field -> Dimension.of(field, scope).key());
        String function = aggregator.get("byRow").flag(false) ? "hyper_unique_by_row" : "hyper_unique";
        return distinct(aggregator, Aggregates.call(function, fields));
    }

    private static Aggregator distinct(Clause aggregator, AggregateCall call) {
        boolean round = aggregator.get("round").flag(false);
        return Aggregators.plain(aggregator, call).finalizing(sketch -> estimate(sketch, round));
    }

    private static Aggregator theta(Clause aggregator, Scope scope) {
        Expr input = input(aggregator, scope, aggregator.get("isInputThetaSketch").flag(false), "thetaSketch");
        Expr size = Expr.of(aggregator.get("size").whole(DEFAULT_THETA_SIZE));
        return Aggregators.plain(aggregator, Aggregates.call("theta_sketch", input, size))
                .finalizing(sketch -> thetaEstimate(sketch, aggregator));
    }

    private static Aggregator quantiles(String function, Clause aggregator, Scope scope) {
        List<Expr> arguments = new ArrayList<>(List.of(field(aggregator, scope)));
        if (aggregator.get("k").isPresent()) {
            arguments.add(Expr.of(aggregator.get("k").whole()));
        }
        return Aggregators.plain(aggregator, Aggregates.call(function, arguments))
                .finalizing(sketch -> call("sketch_count", sketch));
    }
}
