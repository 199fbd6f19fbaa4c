package dev.rowan.engine.function.operator;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.function.Kernel;
import dev.rowan.engine.function.NumberKernels;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Nulls;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.Arrays;
import java.util.function.LongBinaryOperator;

/**
 * Exact arithmetic on longs. Where the bounds of the operands rule out overflow, a plain loop runs and the result gets
 * bounds of its own. Only operands near the limits are checked row by row.
 */
final class LongArithmetic {
    /** Magnitudes are estimated in doubles, so this leaves a wide margin for their rounding. */
    private static final double SAFE = 0x1p62;
    private static final Kernel CHECKED_ADD = checked("+", Math::addExact);
    private static final Kernel CHECKED_SUBTRACT = checked("-", Math::subtractExact);
    private static final Kernel CHECKED_MULTIPLY = checked("*", Math::multiplyExact);
    private static final Kernel CHECKED_DIVIDE = checked("/", Math::divideExact);
    private static final Kernel CHECKED_REMAINDER = checked("%", (left, right) -> left % right);
    private static final Kernel CHECKED_NEGATE = NumberKernels.longs(LongArithmetic::negateExactly);
    private static final Kernel CHECKED_ABS = NumberKernels.longs(value -> value < 0 ? negateExactly(value) : value);

    private LongArithmetic() {}

    static Vector add(Vector[] inputs, int size, Scratch scratch) {
        return sum(inputs, false, size, scratch);
    }

    static Vector subtract(Vector[] inputs, int size, Scratch scratch) {
        return sum(inputs, true, size, scratch);
    }

    private static Vector sum(Vector[] inputs, boolean subtracts, int size, Scratch scratch) {
        LongVector left = bounded(inputs[0]);
        LongVector right = bounded(inputs[1]);
        if (magnitude(left) + magnitude(right) > SAFE) {
            return (subtracts ? CHECKED_SUBTRACT : CHECKED_ADD).apply(inputs, size, scratch);
        }
        long leastAdded = subtracts ? -right.max() : right.min();
        long mostAdded = subtracts ? -right.min() : right.max();
        long[] results = scratch.longs(size);
        if (isConstant(right)) {
            addConstant(left.values(), leastAdded, size, results);
        } else if (subtracts) {
            subtractRows(left.values(), right.values(), size, results);
        } else {
            addRows(left.values(), right.values(), size, results);
        }
        return result(results, left, right, left.min() + leastAdded, left.max() + mostAdded, scratch);
    }

    static Vector multiply(Vector[] inputs, int size, Scratch scratch) {
        int constant = isConstant((LongVector) inputs[0]) ? 0 : 1;
        LongVector left = bounded(inputs[1 - constant]);
        LongVector right = bounded(inputs[constant]);
        if (magnitude(left) * magnitude(right) > SAFE) {
            return CHECKED_MULTIPLY.apply(inputs, size, scratch);
        }
        long[] results = scratch.longs(size);
        if (isConstant(right) && Long.bitCount(right.min()) == 1) {
            shiftLeft(left.values(), Long.numberOfTrailingZeros(right.min()), size, results);
        } else {
            multiplyRows(left.values(), right.values(), size, results);
        }
        long[] corners = {
            left.min() * right.min(), left.min() * right.max(), left.max() * right.min(), left.max() * right.max()
        };
        Arrays.sort(corners);
        return result(results, left, right, corners[0], corners[corners.length - 1], scratch);
    }

    static Vector divide(Vector[] inputs, int size, Scratch scratch) {
        LongVector left = bounded(inputs[0]);
        LongVector right = (LongVector) inputs[1];
        long divisor = right.min();
        if (!isConstant(right) || divisor <= 1) {
            return CHECKED_DIVIDE.apply(inputs, size, scratch);
        }
        long[] quotients = quotients(left, divisor, scratch);
        return result(quotients, left, right, left.min() / divisor, left.max() / divisor, scratch);
    }

    static Vector remainder(Vector[] inputs, int size, Scratch scratch) {
        LongVector left = bounded(inputs[0]);
        LongVector right = (LongVector) inputs[1];
        long divisor = right.min();
        if (!isConstant(right) || divisor <= 1) {
            return CHECKED_REMAINDER.apply(inputs, size, scratch);
        }
        long[] values = left.values();
        long[] results = quotients(left, divisor, scratch);
        for (int row = 0; row < size; row++) {
            results[row] = values[row] - results[row] * divisor;
        }
        return result(results, left, right, left.min() < 0 ? 1 - divisor : 0, divisor - 1, scratch);
    }

    private static long[] quotients(LongVector dividends, long divisor, Scratch scratch) {
        int size = dividends.size();
        long[] values = dividends.values();
        long[] results = scratch.longs(size);
        if (divisor > 2 && magnitude(dividends) * (double) divisor <= SAFE) {
            // The reciprocal is at most 2^-64 too large, too little to carry such a dividend to the next quotient.
            long reciprocal = Long.divideUnsigned(-1, divisor) + 1;
            for (int row = 0; row < size; row++) {
                long sign = values[row] >> 63;
                results[row] = (Math.multiplyHigh((values[row] ^ sign) - sign, reciprocal) ^ sign) - sign;
            }
        } else {
            for (int row = 0; row < size; row++) {
                results[row] = values[row] / divisor;
            }
        }
        return results;
    }

    static Vector negate(Vector[] inputs, int size, Scratch scratch) {
        LongVector input = bounded(inputs[0]);
        if (magnitude(input) > SAFE) {
            return CHECKED_NEGATE.apply(inputs, size, scratch);
        }
        long[] values = input.values();
        long[] results = scratch.longs(size);
        for (int row = 0; row < size; row++) {
            results[row] = -values[row];
        }
        return new LongVector(results, input.nulls(), size, -input.max(), -input.min());
    }

    static Vector abs(Vector[] inputs, int size, Scratch scratch) {
        LongVector input = bounded(inputs[0]);
        if (magnitude(input) > SAFE) {
            return CHECKED_ABS.apply(inputs, size, scratch);
        }
        long[] values = input.values();
        long[] results = scratch.longs(size);
        for (int row = 0; row < size; row++) {
            long sign = values[row] >> 63;
            results[row] = (values[row] ^ sign) - sign;
        }
        return new LongVector(results, input.nulls(), size, 0, Math.max(-input.min(), input.max()));
    }

    static long power(long base, long exponent) {
        if (exponent < 0) {
            throw RowanException.invalid("A LONG cannot be raised to the negative power [%d]; use pow", exponent);
        }
        try {
            // Only 0, 1 and -1 have larger powers, and for them only the exponent's parity matters.
            return Math.powExact(base, (int) Math.min(exponent, Long.SIZE + exponent % 2));
        } catch (ArithmeticException overflow) {
            throw failure(base, "^", exponent);
        }
    }

    private static void addConstant(long[] values, long constant, int size, long[] results) {
        for (int row = 0; row < size; row++) {
            results[row] = values[row] + constant;
        }
    }

    private static void addRows(long[] left, long[] right, int size, long[] results) {
        for (int row = 0; row < size; row++) {
            results[row] = left[row] + right[row];
        }
    }

    private static void subtractRows(long[] left, long[] right, int size, long[] results) {
        for (int row = 0; row < size; row++) {
            results[row] = left[row] - right[row];
        }
    }

    private static void multiplyRows(long[] left, long[] right, int size, long[] results) {
        for (int row = 0; row < size; row++) {
            results[row] = left[row] * right[row];
        }
    }

    private static void shiftLeft(long[] values, int bits, int size, long[] results) {
        for (int row = 0; row < size; row++) {
            results[row] = values[row] << bits;
        }
    }

    private static boolean isConstant(LongVector longs) {
        return longs.min() == longs.max();
    }

    private static double magnitude(LongVector longs) {
        return Math.max(-(double) longs.min(), (double) longs.max());
    }

    /** The vector with useful bounds: if it came with none, the powers of two around its values. */
    private static LongVector bounded(Vector input) {
        LongVector longs = (LongVector) input;
        if (magnitude(longs) <= SAFE) {
            return longs;
        }
        long[] values = longs.values();
        long bits = 0;
        for (int row = 0, size = longs.size(); row < size; row++) {
            bits |= values[row] ^ values[row] >> 63;
        }
        return new LongVector(values, longs.nulls(), longs.size(), ~bits, bits);
    }

    private static Vector result(
            long[] values, LongVector left, LongVector right, long min, long max, Scratch scratch) {
        int size = left.size();
        return new LongVector(values, Nulls.union(left.nulls(), right.nulls(), size, scratch), size, min, max);
    }

    private static long negateExactly(long value) {
        if (value == Long.MIN_VALUE) {
            throw failure(0, "-", value);
        }
        return -value;
    }

    private static Kernel checked(String symbol, LongBinaryOperator operator) {
        return NumberKernels.longPairs((left, right) -> {
            try {
                return operator.applyAsLong(left, right);
            } catch (ArithmeticException impossible) {
                throw failure(left, symbol, right);
            }
        });
    }

    private static RowanException failure(long left, String symbol, long right) {
        return right == 0
                ? RowanException.invalid("Division by zero in [%d %s 0]; safe_divide gives null instead", left, symbol)
                : RowanException.invalid("Long overflow in [%d %s %d]; cast an operand to DOUBLE", left, symbol, right);
    }
}
