package dev.rowan.engine.function;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.group.MergedKeys;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Nulls;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringPool;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import java.util.Arrays;

/** Evaluates each distinct value of a string column once. String results share a dictionary while the input does. */
final class CachedEvaluator extends ValueCache implements Evaluator {
    /** A code is one more than the id of a string result, or than the position of a number. */
    private static final int NULL_CODE = Dictionary.NULL_ID + 1;
    /** So many results are worth keeping from one segment to the next, by the column's own numbering. */
    private static final int MERGED_ENTRIES = 4096;

    private final MergedKeys merged = new MergedKeys(1);
    private final int column;
    private final DataType type;
    private final Evaluator expression;
    private StringPool strings = new StringPool();
    /** Longs, or the bits of doubles. */
    private long[] numbers = new long[8];
    private boolean merges;
    private int lastCode;
    private boolean anyNull;
    private long min;
    private long max;

    /** @param expression reads the strings from column 0 */
    CachedEvaluator(int column, DataType type, Evaluator expression) {
        this.column = column;
        this.type = type;
        this.expression = expression;
    }

    @Override
    public Vector evaluate(Batch batch) {
        StringVector input = (StringVector) batch.column(column);
        Scratch scratch = batch.scratch();
        int size = batch.size();
        if (input.dictionary().size() >= MERGED_ENTRIES) {
            merges = true;
        }
        int[] codes = codesOf(merges ? merged.translate(0, input, scratch) : input, scratch);
        if (codes == null) {
            return expression.evaluate(batchOf(input, scratch));
        }
        for (int row = 0; row < size; row++) {
            codes[row]--;
        }
        StringVector indexes = new StringVector(codes, strings.dictionary(), size);
        if (type.equals(DataType.STRING)) {
            return indexes;
        }
        byte[] nulls = anyNull ? Nulls.of(indexes, scratch) : null;
        if (type.equals(DataType.LONG)) {
            long[] values = scratch.longs(size);
            for (int row = 0; row < size; row++) {
                values[row] = numbers[codes[row]];
            }
            return new LongVector(values, nulls, size, min, max);
        }
        double[] values = scratch.doubles(size);
        for (int row = 0; row < size; row++) {
            values[row] = Double.longBitsToDouble(numbers[codes[row]]);
        }
        return new DoubleVector(values, nulls, size);
    }

    @Override
    protected long resultBytes() {
        return strings.bytes() + (long) lastCode * Long.BYTES;
    }

    @Override
    protected void forget() {
        strings = new StringPool();
        lastCode = NULL_CODE;
        anyNull = false;
        min = 0;
        max = 0;
    }

    @Override
    protected void compute(Batch values, int[] results) {
        Vector computed = expression.evaluate(values);
        for (int row = 0; row < values.size(); row++) {
            if (computed.isNull(row)) {
                anyNull = true;
                results[row] = NULL_CODE;
            } else if (computed instanceof StringVector text) {
                results[row] = strings.intern(text.dictionary(), text.ids()[row]) + 1;
            } else if (computed instanceof LongVector longs) {
                results[row] = remember(longs.values()[row]);
            } else {
                results[row] = remember(Double.doubleToRawLongBits(((DoubleVector) computed).values()[row]));
            }
        }
    }

    private int remember(long number) {
        if (lastCode == numbers.length) {
            numbers = Arrays.copyOf(numbers, lastCode * 2);
        }
        numbers[lastCode] = number;
        min = Math.min(min, number);
        max = Math.max(max, number);
        return ++lastCode;
    }
}
