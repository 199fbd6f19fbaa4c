package dev.rowan.engine.function.time;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.BoxedFunction;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.FunctionRegistry;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.RowFunction;
import dev.rowan.engine.function.ScalarFunction;
import dev.rowan.engine.time.Granularity;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.time.Periods;
import dev.rowan.engine.time.Zones;
import dev.rowan.engine.type.DataType;
import org.jspecify.annotations.Nullable;

/**
 * {@code timestamp_floor} and {@code timestamp_ceil}. Bound, they have four arguments: the time, the period, the origin
 * in milliseconds or null, and the zone.
 */
public final class TimeBuckets implements ScalarFunction {
    private static final String FLOOR = "timestamp_floor";

    private final boolean roundsUp;

    private TimeBuckets(boolean roundsUp) {
        this.roundsUp = roundsUp;
    }

    public static void register(FunctionRegistry registry) {
        registry.add(FLOOR, new TimeBuckets(false));
        registry.add("timestamp_ceil", new TimeBuckets(true));
    }

    /** The start of the bucket that holds each time. */
    public static Expr floor(Expr time, Granularity granularity) {
        if (granularity.isAll()) {
            return Expr.of(Interval.ETERNITY.start());
        }
        Expr origin = new Expr.Literal(granularity.origin(), DataType.LONG);
        return Functions.call(
                FLOOR, time, Expr.of(granularity.period().toString()), origin, Expr.of(granularity.zone().getID()));
    }

    /** Null unless the expression floors its first argument to one granularity. */
    public static @Nullable Granularity floorOf(Expr expression) {
        return expression instanceof Expr.Call call && call.function().equals(FLOOR) ? literalGranularity(call) : null;
    }

    private static @Nullable Granularity literalGranularity(Expr.Call call) {
        return call.arguments().get(1) instanceof Expr.Literal(String period, DataType _)
                        && call.arguments().get(2) instanceof Expr.Literal origin
                        && call.arguments().get(3) instanceof Expr.Literal zone
                ? granularity(period, origin.value(), zone.value())
                : null;
    }

    private static Granularity granularity(String period, @Nullable Object origin, @Nullable Object zone) {
        return Granularity.period(Periods.parse(period), (Long) origin, Zones.parse((String) zone));
    }

    @Override
    public Expr bind(Arguments arguments) {
        arguments.expect(2, 4);
        Expr origin = Expr.nullOf(DataType.LONG);
        if (arguments.size() > 2) {
            origin = arguments.get(2) instanceof Expr.Literal(String text, DataType _)
                    ? new Expr.Literal(text.isEmpty() ? null : Instants.parse(text), DataType.LONG)
                    : arguments.as(2, DataType.LONG);
        }
        Expr time = arguments.as(0, DataType.LONG);
        Expr zone = arguments.isAbsent(3) ? Expr.of("UTC") : arguments.as(3, DataType.STRING);
        Expr.Call call = arguments.call(DataType.LONG, time, arguments.as(1, DataType.STRING), origin, zone);
        Granularity granularity = literalGranularity(call);
        if (granularity == null) {
            return call;
        }
        if (granularity.fixedMillis() == 1 || granularity.equals(floorOf(time))) {
            return time;
        }
        return arguments.call(
                DataType.LONG, time, Expr.of(granularity.period().toString()), origin,
                Expr.of(granularity.zone().getID()));
    }

    @Override
    public Evaluator compile(Expr.Call call, ExprCompiler compiler) {
        Granularity granularity = literalGranularity(call);
        if (granularity != null) {
            return new StepEvaluator(compiler.evaluator(call.arguments().getFirst()), time -> step(granularity, time));
        }
        RowFunction body = values -> values.get(0) instanceof Long time && values.get(1) instanceof String period
                ? step(granularity(period, values.get(2), values.get(3)), time).value()
                : null;
        return new BoxedFunction(this::bind, _ -> body).compile(call, compiler);
    }

    private StepEvaluator.Step step(Granularity granularity, long time) {
        Interval bucket = granularity.bucket(time);
        if (!roundsUp) {
            return new StepEvaluator.Step(bucket.start(), bucket.end() - 1, bucket.start());
        }
        return time == bucket.start()
                ? new StepEvaluator.Step(time, time, time)
                : new StepEvaluator.Step(bucket.start() + 1, bucket.end(), bucket.end());
    }
}
