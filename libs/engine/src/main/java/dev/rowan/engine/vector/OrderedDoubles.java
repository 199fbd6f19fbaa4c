package dev.rowan.engine.vector;

import dev.rowan.engine.type.DataType;

/** Maps doubles to longs that order and equal as SQL wants: both zeros are one value, and NaN is the greatest. */
public final class OrderedDoubles {
    private OrderedDoubles() {}

    public static long encode(double value) {
        return flipNegative(Double.doubleToLongBits(value + 0.0));
    }

    public static double decode(long code) {
        return Double.longBitsToDouble(flipNegative(code));
    }

    /** Any numeric vector as longs: doubles are encoded, and longs stay as they are. */
    public static LongVector encode(Vector numbers, Scratch scratch) {
        if (!(numbers instanceof DoubleVector(double[] values, byte[] nulls, int size))) {
            return (LongVector) numbers;
        }
        long[] codes = scratch.longs(size);
        for (int row = 0; row < size; row++) {
            codes[row] = encode(values[row]);
        }
        return new LongVector(codes, nulls, size);
    }

    /** Undoes {@link #encode(Vector, Scratch)} for a vector of this type. */
    public static Vector decode(LongVector codes, DataType type, Scratch scratch) {
        if (!type.isFloatingPoint()) {
            return codes;
        }
        double[] values = scratch.doubles(codes.size());
        for (int row = 0; row < codes.size(); row++) {
            values[row] = decode(codes.values()[row]);
        }
        return new DoubleVector(values, codes.nulls(), codes.size());
    }

    private static long flipNegative(long bits) {
        return bits ^ (bits >> 63 >>> 1);
    }
}
