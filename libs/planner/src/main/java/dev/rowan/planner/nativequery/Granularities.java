package dev.rowan.planner.nativequery;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.time.TimeBuckets;
import dev.rowan.engine.time.Granularity;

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
        return granularity.equals(Granularity.NONE) ? time : TimeBuckets.floor(time, granularity);
    }
}
