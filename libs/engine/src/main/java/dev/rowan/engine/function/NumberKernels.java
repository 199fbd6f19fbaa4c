package dev.rowan.engine.function;

import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Nulls;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;

/** Kernels that call an operator for each row, without boxing. Operators on longs may fail, so they skip null rows. */
public final class NumberKernels {
    private NumberKernels() {}

    public static Kernel doubles(DoubleUnaryOperator operator) {
        return (arguments, size, scratch) -> {
            DoubleVector input = (DoubleVector) arguments[0];
            double[] values = input.values();
            double[] results = scratch.doubles(size);
            for (int row = 0; row < size; row++) {
                results[row] = operator.applyAsDouble(values[row]);
            }
            return new DoubleVector(results, input.nulls(), size);
        };
    }

    public static Kernel doublePairs(DoubleBinaryOperator operator) {
        return (arguments, size, scratch) -> {
            DoubleVector left = (DoubleVector) arguments[0];
            DoubleVector right = (DoubleVector) arguments[1];
            double[] results = scratch.doubles(size);
            for (int row = 0; row < size; row++) {
                results[row] = operator.applyAsDouble(left.values()[row], right.values()[row]);
            }
            return new DoubleVector(results, Nulls.union(left.nulls(), right.nulls(), size, scratch), size);
        };
    }

    public static Kernel longs(LongUnaryOperator operator) {
        return (arguments, size, scratch) -> {
            LongVector input = (LongVector) arguments[0];
            long[] results = scratch.longs(size);
            for (int row = 0; row < size; row++) {
                results[row] = input.isNull(row) ? 0 : operator.applyAsLong(input.values()[row]);
            }
            return new LongVector(results, input.nulls(), size);
        };
    }

    public static Kernel longPairs(LongBinaryOperator operator) {
        return (arguments, size, scratch) -> {
            LongVector left = (LongVector) arguments[0];
            LongVector right = (LongVector) arguments[1];
            byte[] nulls = Nulls.union(left.nulls(), right.nulls(), size, scratch);
            long[] results = scratch.longs(size);
            for (int row = 0; row < size; row++) {
                boolean isNull = nulls != null && nulls[row] != 0;
                results[row] = isNull ? 0 : operator.applyAsLong(left.values()[row], right.values()[row]);
            }
            return new LongVector(results, nulls, size);
        };
    }
}
