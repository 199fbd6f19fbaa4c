package dev.rowan.engine.function;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringPool;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/** Makes the list of strings for each distinct value of a string column once. The elements share a dictionary. */
final class CachedLists extends ValueCache implements Evaluator {
    /** Repeating a longer list for each row might exhaust the heap, which the functions themselves guard against. */
    private static final int MAX_LENGTH = 1024;

    private final int column;
    private final Evaluator expression;
    private final IntArrayList elements = new IntArrayList();
    private final IntArrayList offsets = new IntArrayList();
    private byte[] nulls = new byte[0];
    private int longest;
    private StringPool strings = new StringPool();

    /** @param expression reads the strings from column 0 */
    CachedLists(int column, Evaluator expression) {
        this.column = column;
        this.expression = expression;
    }

    @Override
    public Vector evaluate(Batch batch) {
        StringVector input = (StringVector) batch.column(column);
        Scratch scratch = batch.scratch();
        int size = batch.size();
        int[] codes = codesOf(input, scratch);
        if (codes == null || longest > MAX_LENGTH) {
            return expression.evaluate(batchOf(input, scratch));
        }
        for (int row = 0; row < size; row++) {
            codes[row]--;
        }
        StringVector all = new StringVector(elements.elements(), strings.dictionary(), elements.size());
        return new ArrayVector(offsets.elements(), all, nulls, offsets.size() - 1).gather(codes, size, scratch);
    }

    @Override
    protected long resultBytes() {
        return strings.bytes() + (long) (elements.size() + offsets.size()) * Integer.BYTES + nulls.length;
    }

    @Override
    protected void forget() {
        elements.clear();
        offsets.clear();
        offsets.add(0);
        nulls = new byte[0];
        longest = 0;
        // While the elements are few, they keep their ids from segment to segment, and so do their groups.
        if (strings.bytes() > MAX_RESULT_BYTES / 16) {
            strings = new StringPool();
        }
    }

    @Override
    protected void compute(Batch values, int[] results) {
        ArrayVector lists = (ArrayVector) expression.evaluate(values);
        int[] ids = values.scratch().ints(lists.elements().size());
        strings.intern((StringVector) lists.elements(), ids, values.scratch());
        if (nulls.length < offsets.size() + values.size()) {
            nulls = Arrays.copyOf(nulls, 2 * (offsets.size() + values.size()));
        }
        for (int row = 0; row < values.size(); row++) {
            elements.addElements(elements.size(), ids, lists.offsets()[row], lists.length(row));
            nulls[offsets.size() - 1] = (byte) (lists.isNull(row) ? 1 : 0);
            offsets.add(elements.size());
            longest = Math.max(longest, lists.length(row));
            results[row] = offsets.size() - 1;
        }
    }
}
