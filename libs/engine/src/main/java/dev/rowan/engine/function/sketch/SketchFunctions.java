package dev.rowan.engine.function.sketch;

import static java.util.Objects.requireNonNull;

import dev.rowan.engine.aggregate.sketch.HyperUniqueFunctions;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.Binder;
import dev.rowan.engine.function.BoxedFunction;
import dev.rowan.engine.function.Conversions;
import dev.rowan.engine.function.FunctionRegistry;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.RowFunction;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.hll.HllUnion;
import org.apache.datasketches.theta.ThetaIntersection;
import org.apache.datasketches.theta.ThetaSetOperation;
import org.apache.datasketches.theta.ThetaSketch;
import org.apache.datasketches.theta.ThetaUnion;
import org.jspecify.annotations.Nullable;

/** The functions of sketches that count distinct values, and those of any sketch. A null sketch counts as empty. */
public final class SketchFunctions {
    private static final String ESTIMATE = "sketch_estimate";

    private SketchFunctions() {}

    public static void register(FunctionRegistry registry) {
        registry.add(ESTIMATE, new BoxedFunction(SketchFunctions::bindEstimate, SketchFunctions::estimate));
        registry.rewrite("hll_sketch_estimate", arguments -> estimateOf(arguments, SketchFamily.HLL));
        registry.rewrite("theta_sketch_estimate", arguments -> estimateOf(arguments, SketchFamily.THETA));
        registry.rewrite("hyper_unique_estimate", arguments -> estimateOf(arguments, SketchFamily.HYPER_UNIQUE));
        registry.rewrite("hyper_unique_round_estimate", arguments -> Functions.cast(
                Functions.call("rint", estimateOf(arguments, SketchFamily.HYPER_UNIQUE)), DataType.LONG));
        registry.nullAware("hll_sketch_estimate_with_error_bounds",
                arguments -> bindBounds(arguments, SketchFamily.HLL, DataType.arrayOf(DataType.DOUBLE)),
                SketchFunctions::hllBounds);
        registry.nullAware("theta_sketch_estimate_with_error_bounds",
                arguments -> bindBounds(arguments, SketchFamily.THETA, DataType.JSON), SketchFunctions::thetaBounds);

        registry.add("hll_sketch_union", new BoxedFunction(SketchFunctions::bindHllUnion, SketchFunctions::hllUnion));
        registry.nullAware("theta_sketch_union", SketchFunctions::bindThetaSet, SketchFunctions::thetaUnion);
        registry.nullAware("theta_sketch_intersect", SketchFunctions::bindThetaSet, SketchFunctions::thetaIntersection);
        registry.nullAware("theta_sketch_not", SketchFunctions::bindThetaSet, SketchFunctions::thetaDifference);

        registry.add("sketch_summary", new BoxedFunction(SketchFunctions::bindSummary, call -> {
            SketchFamily family = familyOf(call);
            return values -> values.getFirst() instanceof byte[] sketch ? family.open(sketch).toString() : null;
        }));
        Binder decode = arguments -> {
            arguments.expect(2);
            DataType type = DataType.parse("COMPLEX<" + arguments.text(0) + ">");
            return type.equals(DataType.JSON)
                    ? Functions.call("parse_json", Functions.call("decode_base64_utf8", arguments.get(1)))
                    : arguments.as(1, type);
        };
        registry.rewrite("complex_decode_base64", decode);
        registry.rewrite("decode_base64_complex", decode);
        QuantileFunctions.register(registry);
        HyperUniqueFunctions.register(registry);
    }

    static SketchFamily familyOf(Expr.Call call) {
        return requireNonNull(SketchFamily.of(call.arguments().getFirst().type()));
    }

    /** An argument that must be a sketch of one of the families. Text is read as base64 of the first. */
    static Expr sketch(Arguments arguments, int index, SketchFamily... families) {
        SketchFamily given = SketchFamily.of(arguments.type(index));
        if (Stream.of(families).anyMatch(family -> family.reads(given))) {
            return arguments.get(index);
        }
        if (arguments.isAbsent(index) || arguments.type(index).equals(DataType.STRING)) {
            return arguments.as(index, families[0].type());
        }
        throw arguments.error(
                "needs a %s as argument %d, not %s".formatted(families[0].type(), index + 1, arguments.type(index)));
    }

    private static Expr bindSummary(Arguments arguments) {
        arguments.expect(1);
        return arguments.call(DataType.STRING, sketch(arguments, 0, SketchFamily.values()));
    }

    private static Expr estimateOf(Arguments arguments, SketchFamily family) {
        arguments.expect(1, 2);
        List<Expr> all = new ArrayList<>(arguments.all());
        all.set(0, sketch(arguments, 0, family));
        return Functions.call(ESTIMATE, all);
    }

    private static Expr bindEstimate(Arguments arguments) {
        arguments.expect(1, 2);
        Expr rounds = Conversions.isTrue(arguments.literal(1)) ? Expr.Literal.TRUE : Expr.Literal.FALSE;
        return arguments.call(DataType.DOUBLE, sketch(arguments, 0, SketchFamily.HLL, SketchFamily.THETA), rounds);
    }

    private static RowFunction estimate(Expr.Call call) {
        boolean isHll = familyOf(call).isHll();
        boolean rounds = call.arguments().getLast().equals(Expr.Literal.TRUE);
        return values -> {
            double estimate = isHll ? hll(values.getFirst()).getEstimate() : theta(values.getFirst()).getEstimate();
            return rounds ? Math.rint(estimate) : estimate;
        };
    }

    private static HllSketch hll(@Nullable Object value) {
        return value instanceof byte[] sketch ? HllSketch.heapify(sketch) : new HllSketch();
    }

    private static ThetaSketch theta(@Nullable Object value) {
        return value instanceof byte[] sketch
                ? (ThetaSketch) SketchFamily.THETA.open(sketch)
                : ThetaSetOperation.builder().buildUnion().getResult();
    }

    private static int wholeAt(List<? extends @Nullable Object> values, int index) {
        return ((Long) requireNonNull(values.get(index))).intValue();
    }

    private static Expr bindBounds(Arguments arguments, SketchFamily family, DataType type) {
        arguments.expect(1, 2);
        long deviations = SketchSettings.whole(arguments, 1, "number of standard deviations", 1, 1, 3);
        return arguments.call(type, sketch(arguments, 0, family), Expr.of(deviations));
    }

    private static List<Double> hllBounds(List<@Nullable Object> values) {
        HllSketch sketch = hll(values.getFirst());
        int deviations = wholeAt(values, 1);
        return List.of(sketch.getEstimate(), sketch.getLowerBound(deviations), sketch.getUpperBound(deviations));
    }

    private static Map<String, Object> thetaBounds(List<@Nullable Object> values) {
        ThetaSketch sketch = theta(values.getFirst());
        int deviations = wholeAt(values, 1);
        Map<String, Object> bounds = new LinkedHashMap<>();
        bounds.put("estimate", sketch.getEstimate());
        bounds.put("highBound", sketch.getUpperBound(deviations));
        bounds.put("lowBound", sketch.getLowerBound(deviations));
        bounds.put("numStdDev", (long) deviations);
        return bounds;
    }

    /** The settings that come before the sketches; none if the first argument is not a number. */
    private static Arguments settings(Arguments arguments, int count) {
        arguments.expect(1, Arguments.ANY_NUMBER);
        int given = arguments.type(0).isNumeric() ? count : 0;
        arguments.expect(given + 1, Arguments.ANY_NUMBER);
        return new Arguments(arguments.function(), arguments.all().subList(0, given));
    }

    private static Expr bindSet(Arguments arguments, int firstSketch, SketchFamily family, Expr... settings) {
        List<Expr> bound = new ArrayList<>(List.of(settings));
        for (int index = firstSketch; index < arguments.size(); index++) {
            bound.add(sketch(arguments, index, family));
        }
        return arguments.call(family.type(), bound);
    }

    private static Expr bindHllUnion(Arguments arguments) {
        Arguments settings = settings(arguments, 2);
        return bindSet(arguments, settings.size(), SketchFamily.HLL,
                Expr.of(SketchSettings.hllLgK(settings, 0)), Expr.of(SketchSettings.hllType(settings, 1).name()));
    }

    private static RowFunction hllUnion(Expr.Call call) {
        var type = SketchSettings.hllType(new Arguments(call.function(), call.arguments()), 1);
        return values -> {
            HllUnion union = new HllUnion(wholeAt(values, 0));
            values.subList(2, values.size()).forEach(sketch -> union.update(hll(sketch)));
            return union.getResult(type).toCompactByteArray();
        };
    }

    private static Expr bindThetaSet(Arguments arguments) {
        Arguments settings = settings(arguments, 1);
        return bindSet(arguments, settings.size(), SketchFamily.THETA, Expr.of(SketchSettings.thetaSize(settings, 0)));
    }

    private static List<ThetaSketch> thetaOperands(List<@Nullable Object> values) {
        return values.stream().skip(1).map(SketchFunctions::theta).toList();
    }

    private static byte[] thetaUnion(List<@Nullable Object> values) {
        ThetaUnion union = ThetaSetOperation.builder().setNominalEntries(wholeAt(values, 0)).buildUnion();
        thetaOperands(values).forEach(union::union);
        return union.getResult().toByteArray();
    }

    private static byte[] thetaIntersection(List<@Nullable Object> values) {
        ThetaIntersection intersection = ThetaSetOperation.builder().buildIntersection();
        thetaOperands(values).forEach(intersection::intersect);
        return intersection.getResult().toByteArray();
    }

    private static byte[] thetaDifference(List<@Nullable Object> values) {
        return thetaOperands(values).stream()
                .reduce((kept, removed) -> ThetaSetOperation.builder().buildANotB().aNotB(kept, removed))
                .orElseThrow()
                .toByteArray();
    }
}
