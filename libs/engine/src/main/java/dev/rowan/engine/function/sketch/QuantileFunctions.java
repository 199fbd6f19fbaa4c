package dev.rowan.engine.function.sketch;

import static java.util.Objects.requireNonNull;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.Binder;
import dev.rowan.engine.function.BoxedFunction;
import dev.rowan.engine.function.FunctionRegistry;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.DoubleStream;
import org.apache.datasketches.quantilescommon.QuantilesDoublesAPI;

/** The functions of quantiles and KLL sketches. As in Druid, an empty sketch answers NaN. */
final class QuantileFunctions {
    private static final DataType DOUBLES = DataType.arrayOf(DataType.DOUBLE);
    private static final int DEFAULT_BINS = 10;
    private static final int MAX_BINS = 100_000;

    /** What a function makes of a sketch and the numbers that follow it. */
    private interface Question {
        Object ask(QuantilesDoublesAPI sketch, double[] numbers);
    }

    private QuantileFunctions() {}

    static void register(FunctionRegistry registry) {
        int any = Arguments.ANY_NUMBER;
        add(registry, "sketch_count", DataType.LONG, 0, 0, (sketch, _) -> sketch.getN());
        add(
                registry,
                "sketch_quantile",
                DataType.DOUBLE,
                1,
                1,
                (sketch, fractions) -> quantiles(sketch, fractions).getFirst());
        add(registry, "sketch_quantiles", DOUBLES, 1, any, QuantileFunctions::quantiles);
        add(
                registry,
                "sketch_rank",
                DataType.DOUBLE,
                1,
                1,
                (sketch, values) -> sketch.isEmpty() ? Double.NaN : sketch.getRank(values[0]));
        add(registry, "sketch_cdf", DOUBLES, 1, any, (sketch, splits) -> {
            checkSplits(splits);
            return sketch.isEmpty() ? unknown(splits.length + 1) : scaled(sketch.getCDF(splits), 1);
        });
        add(
                registry,
                "sketch_histogram",
                DOUBLES,
                0,
                any,
                (sketch, splits) ->
                        splits.length == 0 ? evenHistogram(sketch, DEFAULT_BINS) : histogram(sketch, splits));
        add(registry, "sketch_histogram_bins", DOUBLES, 1, 1, (sketch, bins) -> evenHistogram(sketch, bins[0]));
    }

    private static void add(
            FunctionRegistry registry, String name, DataType type, int least, int most, Question question) {
        Binder binder = arguments -> {
            arguments.expect(least + 1, most == Arguments.ANY_NUMBER ? most : most + 1);
            List<Expr> bound = new ArrayList<>();
            bound.add(SketchFunctions.sketch(arguments, 0, SketchFamily.QUANTILES, SketchFamily.KLL));
            for (int index = 1; index < arguments.size(); index++) {
                bound.add(arguments.as(index, DataType.DOUBLE));
            }
            return arguments.call(type, bound);
        };
        registry.add(name, new BoxedFunction(binder, call -> {
            SketchFamily family = SketchFunctions.familyOf(call);
            return values -> values.contains(null)
                    ? null
                    : question.ask(
                            (QuantilesDoublesAPI) family.open((byte[]) requireNonNull(values.getFirst())),
                            values.stream()
                                    .skip(1)
                                    .mapToDouble(Double.class::cast)
                                    .toArray());
        }));
    }

    private static List<Double> quantiles(QuantilesDoublesAPI sketch, double[] fractions) {
        for (double fraction : fractions) {
            if (!(fraction >= 0 && fraction <= 1)) {
                throw RowanException.invalid("The fraction of a quantile must be from 0 to 1, not [%s]", fraction);
            }
        }
        return sketch.isEmpty() ? unknown(fractions.length) : scaled(sketch.getQuantiles(fractions), 1);
    }

    private static List<Double> histogram(QuantilesDoublesAPI sketch, double[] splits) {
        checkSplits(splits);
        return sketch.isEmpty() ? unknown(splits.length + 1) : scaled(sketch.getPMF(splits), sketch.getN());
    }

    /** Bins of equal width from the least value to the greatest. Splits may coincide, which leaves bins empty. */
    private static List<Double> evenHistogram(QuantilesDoublesAPI sketch, double bins) {
        if (!(bins >= 2 && bins <= MAX_BINS)) {
            throw RowanException.invalid("A histogram must have from 2 to %,d bins, not [%s]", MAX_BINS, bins);
        }
        int count = (int) bins;
        if (sketch.isEmpty()) {
            return unknown(count);
        }
        double width = (sketch.getMaxItem() - sketch.getMinItem()) / count;
        double[] shares = new double[count];
        double below = 0;
        for (int bin = 0; bin < count; bin++) {
            double rank = bin == count - 1 ? 1 : sketch.getRank(sketch.getMinItem() + width * (bin + 1));
            shares[bin] = rank - below;
            below = rank;
        }
        return scaled(shares, sketch.getN());
    }

    private static void checkSplits(double[] splits) {
        for (int i = 0; i < splits.length; i++) {
            if (!Double.isFinite(splits[i]) || (i > 0 && splits[i] <= splits[i - 1])) {
                throw RowanException.invalid(
                        "Split points must be finite and ascend, unlike %s", Arrays.toString(splits));
            }
        }
    }

    private static List<Double> scaled(double[] values, long factor) {
        return DoubleStream.of(values)
                .map(value -> value * (double) factor)
                .boxed()
                .toList();
    }

    private static List<Double> unknown(int count) {
        return Collections.nCopies(count, Double.NaN);
    }
}
