package dev.rowan.engine.segment;

import dev.rowan.engine.simd.LongKernels;
import dev.rowan.engine.vector.LongVector;
import java.util.Arrays;

/** Writes what {@link PackedLongs} reads. A null row is stored as its block's least value. */
final class PackedLongsWriter {
    private static final int BLOCK_ROWS = PackedLongs.BLOCK_ROWS;

    private PackedLongsWriter() {}

    /** Supplies the values of one block. */
    @FunctionalInterface
    private interface Blocks {
        void fill(int from, int count, long[] values);
    }

    static void writeInts(SectionWriter out, int[] ints, int size) {
        write(out, size, 1, (from, count, values) -> {
            for (int i = 0; i < count; i++) {
                values[i] = ints[from + i];
            }
        });
    }

    static void write(SectionWriter out, LongVector longs) {
        int firstValue = 0;
        while (firstValue < longs.size() && longs.isNull(firstValue)) {
            firstValue++;
        }
        long origin = firstValue < longs.size() ? longs.values()[firstValue] : 0;
        byte[] nulls = longs.nulls();
        write(out, longs.size(), commonStep(longs, origin), (from, count, values) -> {
            System.arraycopy(longs.values(), from, values, 0, count);
            if (nulls != null) {
                replaceNulls(values, nulls, from, count, origin);
            }
        });
    }

    private static void replaceNulls(long[] values, byte[] nulls, int from, int count, long fallback) {
        long least = Long.MAX_VALUE;
        int nullCount = 0;
        for (int i = 0; i < count; i++) {
            long isNull = -nulls[from + i];
            least = Math.min(least, (values[i] & ~isNull) | (Long.MAX_VALUE & isNull));
            nullCount += nulls[from + i];
        }
        long filler = nullCount == count ? fallback : least;
        for (int i = 0; i < count; i++) {
            long isNull = -nulls[from + i];
            values[i] = (values[i] & ~isNull) | (filler & isNull);
        }
    }

    private static long commonStep(LongVector longs, long origin) {
        long step = 0;
        long previous = origin;
        for (int row = 0; row < longs.size() && step != 1; row++) {
            long value = longs.values()[row];
            if (value != previous && !longs.isNull(row)) {
                long distance = Math.max(value, previous) - Math.min(value, previous);
                step = distance < 0 ? 1 : greatestCommonDivisor(distance, step);
                previous = value;
            }
        }
        return Math.max(step, 1);
    }

    private static long greatestCommonDivisor(long first, long second) {
        return second == 0 ? first : greatestCommonDivisor(second, first % second);
    }

    private static void write(SectionWriter out, int size, long step, Blocks source) {
        int blocks = Math.ceilDiv(size, BLOCK_ROWS);
        int room = Math.min(BLOCK_ROWS, Math.ceilDiv(size, BitPacking.LANES) * BitPacking.LANES);
        long[] values = new long[room];
        long[] headers = new long[3 * blocks];
        for (int block = 0; block < blocks; block++) {
            int count = Math.min(BLOCK_ROWS, size - block * BLOCK_ROWS);
            source.fill(block * BLOCK_ROWS, count, values);
            LongVector bounded = new LongVector(values, null, count).withExactBounds();
            headers[block] = bounded.min();
            headers[blocks + block] = bounded.max();
            headers[2 * blocks + block] = LongKernels.sum(values, count);
        }
        out.writeInt(size);
        out.writeLong(step);
        for (long header : headers) {
            out.writeLong(header);
        }
        int[] codes = new int[room];
        int[] words = new int[room + BitPacking.LANES];
        for (int block = 0; block < blocks; block++) {
            int count = Math.min(BLOCK_ROWS, size - block * BLOCK_ROWS);
            source.fill(block * BLOCK_ROWS, count, values);
            toCodes(values, count, headers[block], step);
            int width = PackedLongs.width(headers[block], headers[blocks + block], step);
            Arrays.fill(codes, count, room, 0);
            for (int shift = 0; shift < width; shift += Integer.SIZE) {
                int planeWidth = Math.min(Integer.SIZE, width - shift);
                toPlane(values, count, shift, codes);
                BitPacking.pack(codes, count, planeWidth, words);
                out.writeInts(words, BitPacking.words(count, planeWidth));
            }
        }
        out.writeInts(new int[BitPacking.LANES], BitPacking.LANES);
    }

    private static void toCodes(long[] values, int count, long min, long step) {
        for (int i = 0; i < count; i++) {
            values[i] -= min;
        }
        for (int i = 0; i < count && step != 1; i++) {
            values[i] = Long.divideUnsigned(values[i], step);
        }
    }

    private static void toPlane(long[] values, int count, int shift, int[] codes) {
        for (int i = 0; i < count; i++) {
            codes[i] = (int) (values[i] >>> shift);
        }
    }
}
