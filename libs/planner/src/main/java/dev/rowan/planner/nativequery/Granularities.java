package dev.rowan.planner.nativequery;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.time.Granularity;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.DataType;

/** Reads granularities, and lowers them to expressions. */
public final class Granularities {
    private Granularities() {}

    /** An absent granularity is {@code all}. */
    public static Granularity parse(Clause granularity) {
        Object json = granularity.value();
        return json == null ? Granularity.ALL : granularity.blame(() -> Granularity.fromJson(json));
    }

    /** The start of the bucket that holds the time. */
    static Expr floor(Expr time, Granularity granularity) {
        if (granularity.isAll()) {
            return Expr.of(Interval.ETERNITY.start());
        }
        if (granularity.equals(Granularity.NONE)) {
            return time;
        }
        return Functions.call("timestamp_floor", time, Expr.of(granularity.period().toString()),
                new Expr.Literal(granularity.origin(), DataType.LONG), Expr.of(granularity.zone().getID()));
    }
}
