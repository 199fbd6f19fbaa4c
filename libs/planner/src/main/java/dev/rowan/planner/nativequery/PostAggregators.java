package dev.rowan.planner.nativequery;

import static dev.rowan.engine.function.Functions.call;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Lowers post-aggregators to expressions over a group's earlier outputs. */
final class PostAggregators {
    private static final int DEFAULT_BINS = 10;

    private final Outputs outputs;

    PostAggregators(Outputs outputs) {
        this.outputs = outputs;
    }

    Expr lower(Clause spec) {
        return spec.blame(() -> switch (spec.type()) {
            case "fieldAccess" -> outputs.stored(spec.get("fieldName"));
            case "finalizingFieldAccess", "hyperUniqueCardinality" -> outputs.finalized(spec.get("fieldName"));
            case "constant" -> constant(spec.get("value"));
            case "arithmetic" -> arithmetic(spec);
            case "doubleGreatest" -> call("greatest", numbers(spec, 1, DataType.DOUBLE));
            case "doubleLeast" -> call("least", numbers(spec, 1, DataType.DOUBLE));
            case "longGreatest" -> call("greatest", numbers(spec, 1, DataType.LONG));
            case "longLeast" -> call("least", numbers(spec, 1, DataType.LONG));
            case "expression" -> expression(spec);
            case "stddev" -> call("sqrt", outputs.finalized(spec.get("fieldName")));
            default -> onDistinctSketches(spec);
        });
    }

    /** What a query shows for the post-aggregator, which gave this value. */
    Expr finalized(Clause spec, Expr value) {
        if (value.type().kind() != DataType.Kind.SKETCH) {
            return value;
        }
        return spec.type().equals("fieldAccess") ? outputs.finalized(spec.get("fieldName")) : number(value);
    }

    /** A sketch stands for its count. */
    static Expr number(Expr value) {
        if (value.type().kind() != DataType.Kind.SKETCH) {
            return value;
        }
        boolean distinct = Set.of("hyperUnique", "HLLSketch", "thetaSketch").contains(value.type().parameter());
        return distinct ? SketchAggregators.estimate(value, false) : call("sketch_count", value);
    }

    static Expr constant(Clause value) {
        return value.value() instanceof Long whole ? Expr.of(whole) : Expr.of(value.number());
    }

    private Expr arithmetic(Clause spec) {
        String function = spec.get("fn").required().oneOf("+", "-", "*", "/", "quotient", "pow");
        return numbers(spec, 2, DataType.DOUBLE).stream().reduce((left, right) -> switch (function) {
            case "/" -> divideOrZero(left, right);
            case "quotient" -> call("/", left, right);
            default -> call(function, left, right);
        }).orElseThrow();
    }

    /** Dividing by infinity gives the zero without naming the dividend twice, and adding zero drops its sign. */
    private static Expr divideOrZero(Expr dividend, Expr divisor) {
        Expr safe = Terms.when(call("==", divisor, Expr.of(0.0)), Expr.of(Double.POSITIVE_INFINITY), divisor);
        return call("+", call("/", dividend, safe), Expr.of(0.0));
    }

    private List<Expr> numbers(Clause spec, int least, DataType type) {
        return spec.get("fields").atLeast(least).map(field -> Functions.cast(number(lower(field)), type));
    }

    private Expr expression(Clause spec) {
        Clause text = spec.get("expression");
        Expr value = text.expression(outputs.scope().with(name -> outputs.finalized(name, text)));
        return spec.get("outputType").isPresent() ? Functions.cast(value, spec.get("outputType").dataType()) : value;
    }

    private Expr onDistinctSketches(Clause spec) {
        return switch (spec.type()) {
            case "HLLSketchEstimate" -> call(
                    "sketch_estimate", field(spec), Expr.of(spec.get("round").flag(false) ? 1 : 0));
            case "HLLSketchEstimateWithBounds" -> call(
                    "hll_sketch_estimate_with_error_bounds", field(spec), Expr.of(spec.get("numStdDev").whole(1)));
            case "HLLSketchUnion" -> combine("hll_sketch_union", spec,
                    Expr.of(spec.get("lgK").whole(SketchAggregators.DEFAULT_LG_K)), SketchAggregators.hllType(spec));
            case "thetaSketchEstimate" -> SketchAggregators.thetaEstimate(field(spec), spec);
            case "thetaSketchSetOp" -> combine(
                    "theta_sketch_" + spec.get("func").required().oneOf("union", "intersect", "not"),
                    spec, Expr.of(spec.get("size").whole(SketchAggregators.DEFAULT_THETA_SIZE)));
            case "thetaSketchConstant" -> Functions.cast(
                    Expr.of(spec.get("value").text()), DataType.sketch("thetaSketch"));
            case "HLLSketchToString", "thetaSketchToString" -> call("sketch_summary", field(spec));
            default -> onQuantileSketches(spec);
        };
    }

    private Expr onQuantileSketches(Clause spec) {
        // The three families of sketch have the same readers.
        return switch (spec.type().replaceFirst("^(quantilesDoubles|KllDoubles|KllFloats)SketchTo", "sketch ")) {
            case "sketch Quantile" -> read("sketch_quantile", field(spec), spec.get("fraction"));
            case "sketch Quantiles" -> read("sketch_quantiles", field(spec), spec.get("fractions"));
            case "sketch Rank" -> read("sketch_rank", field(spec), spec.get("value"));
            case "sketch CDF" -> read("sketch_cdf", field(spec), spec.get("splitPoints"));
            case "sketch Histogram" -> spec.get("splitPoints").isPresent()
                    ? read("sketch_histogram", field(spec), spec.get("splitPoints"))
                    : call("sketch_histogram_bins", field(spec), Expr.of(spec.get("numBins").whole(DEFAULT_BINS)));
            case "sketch String" -> call("sketch_summary", field(spec));
            case "quantile" -> read("sketch_quantile", outputs.stored(spec.get("fieldName")), spec.get("probability"));
            case "quantiles", "min", "max", "equalBuckets", "customBuckets" ->
                    HistogramReaders.lower(spec, outputs.stored(spec.get("fieldName")));
            default -> throw spec.unknownType("post-aggregator");
        };
    }

    private Expr field(Clause spec) {
        return lower(spec.get("field"));
    }

    private Expr combine(String function, Clause spec, Expr... settings) {
        List<Expr> arguments = new ArrayList<>(List.of(settings));
        arguments.addAll(spec.get("fields").atLeast(2).map(this::lower));
        return call(function, arguments);
    }

    private static Expr read(String function, Expr sketch, Clause points) {
        List<Expr> arguments = points.atLeast(1).map(point -> Expr.of(point.number()));
        arguments.addFirst(sketch);
        return call(function, arguments);
    }
}
