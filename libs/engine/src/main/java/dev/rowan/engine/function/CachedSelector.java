package dev.rowan.engine.function;

import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.StringVector;
import java.util.Arrays;

/** Tests each distinct value of a string column once. */
final class CachedSelector extends ValueCache implements Selector {
    private static final int DROPPED = 1;
    private static final int KEPT = 2;

    private final int column;
    private final Selector condition;

    /** @param condition reads the strings from column 0 */
    CachedSelector(int column, Selector condition) {
        this.column = column;
        this.condition = condition;
    }

    @Override
    public int select(Batch batch, int[] positions) {
        StringVector strings = (StringVector) batch.column(column);
        boolean byIds = condition instanceof SortedSelector sorted && sorted.selectsByIds()
                && strings.dictionary().sorted();
        int[] codes = byIds ? null : codesOf(strings, batch.scratch());
        return codes == null
                ? condition.select(batchOf(strings, batch.scratch()), positions)
                : RangeKernels.select(codes, batch.size(), KEPT, KEPT, false, positions);
    }

    @Override
    protected void forget() {}

    @Override
    protected long resultBytes() {
        return 0;
    }

    @Override
    protected void compute(Batch values, int[] results) {
        int[] positions = values.scratch().ints(values.size() + SLACK);
        int count = condition.select(values, positions);
        Arrays.fill(results, 0, values.size(), DROPPED);
        for (int i = 0; i < count; i++) {
            results[positions[i]] = KEPT;
        }
    }
}
