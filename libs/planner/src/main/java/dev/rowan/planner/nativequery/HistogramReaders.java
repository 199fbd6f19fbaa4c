package dev.rowan.planner.nativequery;

import static dev.rowan.engine.function.Functions.call;

import dev.rowan.engine.expr.Expr;
import java.util.ArrayList;
import java.util.List;

/** The post-aggregators of {@code approxHistogram}, which is a quantiles sketch here. */
final class HistogramReaders {
    private static final int MAX_BUCKETS = 1000;

    private HistogramReaders() {}

    static Expr lower(Clause spec, Expr sketch) {
        Expr min = call("sketch_quantile", sketch, Expr.of(0.0));
        Expr max = call("sketch_quantile", sketch, Expr.of(1.0));
        return switch (spec.type()) {
            case "min" -> min;
            case "max" -> max;
            case "quantiles" -> {
                List<Expr> fractions = numbers(spec.get("probabilities").atLeast(1));
                List<Expr> quantiles = fractions.stream().map(at -> call("sketch_quantile", sketch, at)).toList();
                yield call("json_object", Expr.of("probabilities"), call("array", fractions),
                        Expr.of("quantiles"), call("array", quantiles), Expr.of("min"), min, Expr.of("max"), max);
            }
            case "customBuckets" -> {
                List<Expr> breaks = numbers(spec.get("breaks").atLeast(2));
                checkCount(spec.get("breaks"), breaks.size() - 1);
                yield histogram(sketch, breaks);
            }
            default -> histogram(sketch, equalBreaks(spec.get("numBuckets"), min, max));
        };
    }

    private static List<Expr> numbers(Clause list) {
        return list.map(number -> Expr.of(number.number()));
    }

    private static void checkCount(Clause place, long buckets) {
        if (buckets > MAX_BUCKETS) {
            throw place.invalid("A histogram has at most " + MAX_BUCKETS + " buckets");
        }
    }

    /** As in Druid, the first bucket ends at the least value. */
    private static List<Expr> equalBreaks(Clause numBuckets, Expr min, Expr max) {
        long count = numBuckets.wholeFrom(2);
        checkCount(numBuckets, count);
        Expr width = call("/", call("-", max, min), Expr.of(count - 1));
        List<Expr> breaks = new ArrayList<>();
        for (long step = -1; step < count - 1; step++) {
            breaks.add(call("+", min, call("*", width, Expr.of(step))));
        }
        breaks.add(max);
        return breaks;
    }

    /** A bucket holds its upper break, and not its lower one. */
    private static Expr histogram(Expr sketch, List<Expr> breaks) {
        List<Expr> counts = new ArrayList<>();
        for (int i = 1; i < breaks.size(); i++) {
            Expr upper = call("sketch_rank", sketch, breaks.get(i));
            Expr share = call("-", upper, call("sketch_rank", sketch, breaks.get(i - 1)));
            counts.add(call("rint", call("*", share, call("sketch_count", sketch))));
        }
        return call("json_object", Expr.of("breaks"), call("array", breaks), Expr.of("counts"), call("array", counts));
    }
}
