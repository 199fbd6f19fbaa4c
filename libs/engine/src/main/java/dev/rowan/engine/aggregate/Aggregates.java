package dev.rowan.engine.aggregate;

import dev.rowan.engine.aggregate.collect.Collecting;
import dev.rowan.engine.aggregate.collect.ExactQuantile;
import dev.rowan.engine.aggregate.collect.FoldAggregate;
import dev.rowan.engine.aggregate.sketch.SketchAggregate;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.type.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Every aggregate function, by name. */
public final class Aggregates {
    private static final Map<String, AggregateFunction> BY_NAME = new HashMap<>();

    static {
        CoreAggregates.register(BY_NAME);
    }

    static {
        for (SketchAggregate sketch : SketchAggregate.values()) {
            BY_NAME.put(sketch.name().toLowerCase(Locale.ROOT), sketch);
        }
        for (Collecting collecting : Collecting.values()) {
            BY_NAME.put(collecting.name().toLowerCase(Locale.ROOT), collecting);
        }
        BY_NAME.put("quantile", new ExactQuantile());
        BY_NAME.put(FoldAggregate.NAME, new FoldAggregate());
        BY_NAME.put(StateMerge.NAME, new StateMerge());
    }

    private Aggregates() {}

    public static AggregateCall call(String name, Expr... arguments) {
        return call(name, List.of(arguments));
    }

    public static AggregateCall call(String name, List<Expr> arguments) {
        return function(name).bind(name, arguments);
    }

    public static List<DataType> stateTypes(AggregateCall call) {
        return function(call.function()).stateTypes(call);
    }

    /** An accumulator for the call's function. Its caller applies the call's filter and distinctness. */
    public static Accumulator newAccumulator(AggregateCall call) {
        return function(call.function()).newAccumulator(call);
    }

    private static AggregateFunction function(String name) {
        AggregateFunction function = BY_NAME.get(name);
        if (function == null) {
            throw RowanException.invalid("Unknown aggregate [%s]", name);
        }
        return function;
    }
}
