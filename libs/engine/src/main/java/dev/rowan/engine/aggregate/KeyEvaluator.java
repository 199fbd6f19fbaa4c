package dev.rowan.engine.aggregate;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.time.TimeBuckets;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Summary;
import dev.rowan.engine.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Evaluates one key. A time bucket that holds a whole stored block is known without decoding the times. */
final class KeyEvaluator implements Evaluator {
    private final Evaluator evaluator;
    private final int bucketedColumn;
    private @Nullable LongVector constant;

    KeyEvaluator(Expr key) {
        evaluator = Functions.evaluator(key);
        bucketedColumn = TimeBuckets.floorOf(key) != null
                && ((Expr.Call) key).arguments().getFirst() instanceof Expr.Column column ? column.index() : -1;
    }

    @Override
    public Vector evaluate(Batch batch) {
        Summary times = bucketedColumn < 0 ? null : batch.summary(bucketedColumn);
        if (times != null && times.count() == batch.size()) {
            LongVector ends = new LongVector(new long[] {times.min(), times.max()}, null, 2, times.min(), times.max());
            LongVector buckets =
                    (LongVector) evaluator.evaluate(Batch.lazy(batch.width(), 2, batch.scratch(), _ -> ends));
            long bucket = buckets.values()[0];
            if (bucket == buckets.values()[1] && !buckets.isNull(0) && !buckets.isNull(1)) {
                if (constant == null || constant.min() != bucket || constant.size() != batch.size()) {
                    long[] values = constant == null || constant.size() != batch.size()
                            ? new long[batch.size()]
                            : constant.values();
                    Arrays.fill(values, bucket);
                    constant = new LongVector(values, null, batch.size(), bucket, bucket);
                }
                return constant;
            }
        }
        return evaluator.evaluate(batch);
    }
}
