package dev.rowan.engine.function.operator;

import dev.rowan.engine.function.Conversions;
import dev.rowan.engine.function.Kernel;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.DictionaryPage;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import java.util.stream.IntStream;

/** Casts text to a number. Plain digits, with or without a point, are read from the bytes. */
record TextNumbers(DataType target) implements Kernel {
    /** So many digits fit a double exactly, as does ten to that power, so their quotient is rounded correctly. */
    private static final int MAX_DIGITS = 15;
    private static final double[] POWERS =
            IntStream.rangeClosed(0, MAX_DIGITS).mapToDouble(digits -> Math.pow(10, digits)).toArray();

    @Override
    public Vector apply(Vector[] arguments, int size, Scratch scratch) {
        StringVector strings = (StringVector) arguments[0];
        boolean whole = target.equals(DataType.LONG);
        boolean isFloat = target.equals(DataType.FLOAT);
        long[] longs = scratch.longs(whole ? size : 0);
        double[] doubles = scratch.doubles(whole ? 0 : size);
        byte[] nulls = scratch.bytes(size);
        for (int row = 0; row < size; row++) {
            int id = strings.ids()[row];
            DictionaryPage page = strings.dictionary().page(id);
            double plain = plainNumber(page.bytes(), page.start(id), page.end(id));
            Number other = Double.isNaN(plain) || isFloat
                    ? (Number) Conversions.convert(Cast.withBooleans(strings.get(row)), target)
                    : null;
            nulls[row] = (byte) (other == null && Double.isNaN(plain) ? 1 : 0);
            if (whole) {
                longs[row] = other == null ? (long) plain : other.longValue();
            } else {
                doubles[row] = other == null ? plain : other.doubleValue();
            }
        }
        return whole ? new LongVector(longs, nulls, size) : new DoubleVector(doubles, nulls, size);
    }

    /** NaN for anything else, and for a negative zero, whose sign depends on how it is written. */
    private static double plainNumber(byte[] text, int from, int to) {
        boolean negative = from < to && text[from] == '-';
        long digits = 0;
        int count = 0;
        int point = -1;
        for (int at = negative ? from + 1 : from; at < to; at++) {
            if (text[at] >= '0' && text[at] <= '9' && count < MAX_DIGITS) {
                digits = digits * 10 + text[at] - '0';
                count++;
            } else if (text[at] == '.' && point < 0) {
                point = count;
            } else {
                return Double.NaN;
            }
        }
        if (count == 0 || (negative && digits == 0)) {
            return Double.NaN;
        }
        double value = negative ? -digits : digits;
        return point < 0 ? value : value / POWERS[count - point];
    }
}
