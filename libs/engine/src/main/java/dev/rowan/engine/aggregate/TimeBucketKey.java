package dev.rowan.engine.aggregate;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.time.TimeBuckets;
import dev.rowan.engine.time.Granularity;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.vector.Alike;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Vector;
import java.util.Arrays;

/** Evaluates a key that floors a column. Stored blocks that lie within one bucket are not decoded. */
final class TimeBucketKey implements Evaluator, Alike {
    private final Evaluator floor;
    private final Granularity granularity;
    private final int column;
    private Interval bucket = new Interval(0, 0);
    private LongVector constant = new LongVector(new long[0], null, 0);

    private TimeBucketKey(Evaluator floor, Granularity granularity, int column) {
        this.floor = floor;
        this.granularity = granularity;
        this.column = column;
    }

    /** An evaluator for any key. */
    static Evaluator orPlain(Expr key) {
        Evaluator plain = Functions.evaluator(key);
        Granularity granularity = TimeBuckets.floorOf(key);
        return granularity != null && ((Expr.Call) key).arguments().getFirst() instanceof Expr.Column time
                ? new TimeBucketKey(plain, granularity, time.index())
                : plain;
    }

    @Override
    public boolean test(long min, long max) {
        if (!bucket.contains(min) && Interval.ETERNITY.contains(min)) {
            bucket = granularity.bucket(min);
        }
        return bucket.contains(min) && bucket.contains(max);
    }

    @Override
    public Vector evaluate(Batch batch) {
        LongVector standIns = batch.coarse(column, this);
        if (standIns == null) {
            return floor.evaluate(batch);
        }
        if (standIns.size() == batch.size()) {
            return floor.evaluate(Batch.lazy(batch.width(), batch.size(), batch.scratch(), _ -> standIns));
        }
        long start = bucket.start();
        if (constant.min() != start || constant.values().length < batch.size()) {
            long[] values = constant.values().length < batch.size() ? new long[batch.size()] : constant.values();
            Arrays.fill(values, start);
            constant = new LongVector(values, null, values.length, start, start);
        }
        return new LongVector(constant.values(), null, batch.size(), start, start);
    }
}
