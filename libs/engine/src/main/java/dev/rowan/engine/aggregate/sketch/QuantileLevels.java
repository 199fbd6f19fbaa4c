package dev.rowan.engine.aggregate.sketch;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorSpecies;

/**
 * Builds DataSketches' classic quantile sketch and writes its compact layout. Every 2k values are sorted and halved,
 * and two halves of equal weight are merged and halved in turn. Sorting is most of the cost, so several blocks are
 * sorted at once, one in each SIMD lane.
 */
final class QuantileLevels {
    private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;
    private static final int LANES = DOUBLES.length();

    private static final int PREAMBLE_LONGS = 2;
    private static final byte SERIAL_VERSION = 3;
    private static final byte FAMILY = 8;
    private static final byte READ_ONLY_COMPACT_ORDERED = 2 | 8 | 16;

    private final int k;
    /** Each has k ascending values, and counts where {@code blocks} has its bit set. */
    private final List<double[]> levels = new ArrayList<>();
    private long blocks;
    private double min = Double.POSITIVE_INFINITY;
    private double max = Double.NEGATIVE_INFINITY;

    QuantileLevels(int k) {
        this.k = k;
    }

    /** How many values are best added at a time. */
    int batchSize() {
        return 2 * k * LANES;
    }

    /** Takes as many whole blocks as there are, from the end, and returns how many values are left. */
    int take(double[] values, int count) {
        int left = count;
        if (count == batchSize()) {
            sortLanes(values, 2 * k);
            for (int lane = 0; lane < LANES; lane++) {
                addBlock(values, lane, LANES);
            }
            return 0;
        }
        for (; left >= 2 * k; left -= 2 * k) {
            Arrays.sort(values, left - 2 * k, left);
            addBlock(values, left - 2 * k, 1);
        }
        return left;
    }

    /** A bitonic network, which has no branch that depends on the values. The length is a power of 2. */
    private static void sortLanes(double[] values, int length) {
        for (int run = 2; run <= length; run *= 2) {
            exchange(values, length, run / 2, run - 1);
            for (int gap = run / 4; gap > 0; gap /= 2) {
                exchange(values, length, gap, gap);
            }
        }
    }

    private static void exchange(double[] values, int length, int gap, int flipped) {
        for (int pair = 0; pair < length / 2; pair++) {
            int low = pair + (pair & -gap);
            int high = low ^ flipped;
            DoubleVector first = DoubleVector.fromArray(DOUBLES, values, low * LANES);
            DoubleVector second = DoubleVector.fromArray(DOUBLES, values, high * LANES);
            VectorMask<Double> swapped = second.lt(first);
            first.blend(second, swapped).intoArray(values, low * LANES);
            second.blend(first, swapped).intoArray(values, high * LANES);
        }
    }

    private void addBlock(double[] sorted, int first, int stride) {
        min = Math.min(min, sorted[first]);
        max = Math.max(max, sorted[first + (2 * k - 1) * stride]);
        double[] carried = halve(sorted, first, stride);
        int level = 0;
        for (; (blocks >>> level & 1) != 0; level++) {
            carried = halve(merge(carried, levels.get(level)), 0, 1);
        }
        if (level == levels.size()) {
            levels.add(carried);
        } else {
            levels.set(level, carried);
        }
        blocks++;
    }

    /** Keeps the odd or the even values, by chance, so that errors cancel. */
    private double[] halve(double[] sorted, int first, int stride) {
        double[] half = new double[k];
        int start = first + ThreadLocalRandom.current().nextInt(2) * stride;
        for (int i = 0; i < k; i++) {
            half[i] = sorted[start + 2 * i * stride];
        }
        return half;
    }

    /** From both ends at once: with equal lengths neither runs out, and the two chains of loads overlap. */
    private double[] merge(double[] left, double[] right) {
        double[] merged = new double[2 * k];
        int low = 0;
        int high = 0;
        for (int i = 0; i < k; i++) {
            double leftLow = left[low];
            double rightLow = right[i - low];
            merged[i] = Math.min(leftLow, rightLow);
            low += leftLow <= rightLow ? 1 : 0;
            double leftHigh = left[k - 1 - high];
            double rightHigh = right[k - 1 - i + high];
            merged[2 * k - 1 - i] = Math.max(leftHigh, rightHigh);
            high += leftHigh > rightHigh ? 1 : 0;
        }
        return merged;
    }

    boolean isEmpty() {
        return blocks == 0;
    }

    /** The sketch with fewer than 2k further values. It must not be empty. */
    byte[] image(double[] values, int count) {
        Arrays.sort(values, 0, count);
        ByteBuffer image = ByteBuffer.allocate((PREAMBLE_LONGS + 2 + count + Long.bitCount(blocks) * k) * Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put((byte) PREAMBLE_LONGS)
                .put(SERIAL_VERSION)
                .put(FAMILY)
                .put(READ_ONLY_COMPACT_ORDERED)
                .putInt(k)
                .putLong(blocks * 2 * k + count)
                .putDouble(count == 0 ? min : Math.min(min, values[0]))
                .putDouble(count == 0 ? max : Math.max(max, values[count - 1]));
        DoubleBuffer body = image.asDoubleBuffer().put(values, 0, count);
        for (int level = 0; level < levels.size(); level++) {
            if ((blocks >>> level & 1) != 0) {
                body.put(levels.get(level));
            }
        }
        return image.array();
    }

    long bytes() {
        return (long) levels.size() * k * Double.BYTES;
    }
}
