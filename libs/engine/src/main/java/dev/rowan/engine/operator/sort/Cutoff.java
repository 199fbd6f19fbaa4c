package dev.rowan.engine.operator.sort;

import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.operator.rows.CellOrder;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.DictionaryPage;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Nulls;
import dev.rowan.engine.vector.ObjectVector;
import dev.rowan.engine.vector.Positions;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A row that enough others are known to precede or equal, so that no row after it can be among the first.
 *
 * @param keys its keys, as {@link SortLayout#keysOf} gives them
 * @param morsel where it came from; of rows that tie, the earlier one wins
 */
record Cutoff(SortLayout layout, Batch keys, long morsel) {
    boolean precedes(Cutoff other) {
        int order = CellOrder.compare(keys, 0, other.keys, 0, layout.keysAlone());
        return order < 0 || (order == 0 && morsel < other.morsel);
    }

    /** The rows that precede this one, found without computing any column but the first key for the rest. */
    Batch survivors(Batch batch, int batchMorsel) {
        Batch close = notAfterByFirstKey(batch);
        int[] positions = batch.scratch().ints(close.size());
        int keyCount = layout.keys().size();
        int worstOrder = batchMorsel < morsel ? 0 : -1;
        int count = 0;
        for (int row = 0; row < close.size(); row++) {
            if (layout.compare(close, row, keys, 0, keyCount) <= worstOrder) {
                positions[count++] = row;
            }
        }
        return close.select(positions, count);
    }

    /** Drops rows that the first key alone rules out, where there is a fast way to. */
    private Batch notAfterByFirstKey(Batch batch) {
        SortKey key = layout.keys().getFirst();
        Vector values = batch.column(key.column());
        Vector bound = keys.column(0);
        int[] positions = batch.scratch().ints(batch.size() + Selector.SLACK);
        int count;
        if (bound.isNull(0)) {
            count = key.nullsFirst() ? selectNulls(Nulls.of(values, batch.scratch()), batch.size(), positions) : -1;
        } else {
            count = switch (values) {
                case LongVector longs -> select(longs, ((LongVector) bound).values()[0], key, positions);
                case DoubleVector doubles -> select(doubles, ((DoubleVector) bound).values()[0], key, positions);
                case StringVector strings when strings.dictionary().sorted() ->
                    select(strings, (StringVector) bound, key, positions);
                case StringVector _, ArrayVector _, ObjectVector _ -> -1;
            };
        }
        return count < 0 ? batch : batch.select(positions, count);
    }

    private static int selectNulls(byte @Nullable [] nulls, int size, int[] positions) {
        return nulls == null ? 0 : Positions.where(nulls, 1, size, positions);
    }

    private static int select(LongVector longs, long bound, SortKey key, int[] positions) {
        byte[] winningNulls = key.nullsFirst() ? longs.nulls() : null;
        if (key.descending() ? longs.max() < bound : longs.min() > bound) {
            return selectNulls(winningNulls, longs.size(), positions);
        }
        long flip = key.descending() ? -1 : 0;
        long[] values = longs.values();
        int count = 0;
        for (int row = 0; row < longs.size(); row++) {
            if ((values[row] ^ flip) <= (bound ^ flip) || (winningNulls != null && winningNulls[row] != 0)) {
                positions[count++] = row;
            }
        }
        return count;
    }

    private static int select(DoubleVector doubles, double bound, SortKey key, int[] positions) {
        byte[] winningNulls = key.nullsFirst() ? doubles.nulls() : null;
        double sign = key.descending() ? -1 : 1;
        double[] values = doubles.values();
        int count = 0;
        for (int row = 0; row < doubles.size(); row++) {
            // Negated so that NaN passes, to be judged by the exact comparison.
            if (!(values[row] * sign > bound * sign) || (winningNulls != null && winningNulls[row] != 0)) {
                positions[count++] = row;
            }
        }
        return count;
    }

    private static int select(StringVector strings, StringVector bound, SortKey key, int[] positions) {
        int boundId = bound.ids()[0];
        DictionaryPage page = bound.dictionary().page(boundId);
        byte[] text = Arrays.copyOfRange(page.bytes(), page.start(boundId), page.end(boundId));
        int found = strings.dictionary().search(text);
        int low = key.descending() ? (found >= 0 ? found : -found - 1) : Dictionary.NULL_ID + 1;
        int high = key.descending() ? Integer.MAX_VALUE : (found >= 0 ? found : -found - 2);
        int winningNull = key.nullsFirst() ? Dictionary.NULL_ID : -1;
        int[] ids = strings.ids();
        int count = 0;
        for (int row = 0; row < strings.size(); row++) {
            if ((ids[row] >= low && ids[row] <= high) || ids[row] == winningNull) {
                positions[count++] = row;
            }
        }
        return count;
    }
}
