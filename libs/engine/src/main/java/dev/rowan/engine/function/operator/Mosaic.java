package dev.rowan.engine.function.operator;

import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Nulls;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import dev.rowan.engine.vector.VectorBuilder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Assembles a vector from pieces that each hold some of its rows. A later piece overwrites an earlier one. */
final class Mosaic {
    private final int size;
    private final Scratch scratch;
    /** The numbers themselves, in a vector whose arrays are still being written. */
    private @Nullable Vector numbers;
    private byte @Nullable [] nulls;
    private long min = Long.MAX_VALUE;
    private long max = Long.MIN_VALUE;
    /** Values of other types lie end to end, and each row has the position of its own. */
    private final VectorBuilder pieces;
    private final int[] sources;

    Mosaic(DataType type, int size, Scratch scratch) {
        this.size = size;
        this.scratch = scratch;
        if (type.isNumeric()) {
            numbers = type.isFloatingPoint()
                    ? new DoubleVector(scratch.doubles(size), null, size)
                    : new LongVector(scratch.longs(size), null, size);
        }
        pieces = VectorBuilder.of(type, numbers == null ? size : 0);
        sources = scratch.ints(numbers == null ? size : 0);
    }

    /** @param positions where the piece's rows go, ascending */
    void place(Vector piece, int[] positions) {
        int count = piece.size();
        if (numbers instanceof LongVector target && piece instanceof LongVector longs) {
            scatter(longs.values(), positions, count, target.values());
            min = Math.min(min, longs.min());
            max = Math.max(max, longs.max());
            placeMask(longs.nulls(), positions, count);
        } else if (numbers instanceof DoubleVector target && piece instanceof DoubleVector doubles) {
            scatter(doubles.values(), positions, count, target.values());
            placeMask(doubles.nulls(), positions, count);
        } else {
            for (int i = 0; i < count; i++) {
                sources[positions[i]] = pieces.size() + i;
            }
            pieces.addAll(piece);
        }
    }

    private void scatter(long[] values, int[] positions, int count, long[] target) {
        if (count == size) {
            System.arraycopy(values, 0, target, 0, size);
            return;
        }
        for (int i = 0; i < count; i++) {
            target[positions[i]] = values[i];
        }
    }

    private void scatter(double[] values, int[] positions, int count, double[] target) {
        if (count == size) {
            System.arraycopy(values, 0, target, 0, size);
            return;
        }
        for (int i = 0; i < count; i++) {
            target[positions[i]] = values[i];
        }
    }

    /** Not for numbers. Unlike a piece of nulls, it lets strings keep the dictionary of the other pieces. */
    void placeNulls(int[] positions, int count) {
        for (int i = 0; i < count; i++) {
            sources[positions[i]] = pieces.size();
        }
        pieces.add(null);
    }

    private void placeMask(byte @Nullable [] mask, int[] positions, int count) {
        if (count == size) {
            nulls = Nulls.slice(mask, 0, size, scratch);
            return;
        }
        if (nulls == null && mask != null) {
            nulls = scratch.bytes(size);
            Arrays.fill(nulls, 0, size, (byte) 0);
        }
        for (int i = 0; nulls != null && i < count; i++) {
            nulls[positions[i]] = mask == null ? 0 : mask[i];
        }
    }

    Vector build() {
        if (numbers instanceof LongVector longs) {
            return new LongVector(longs.values(), nulls, size, Math.min(min, max), max);
        }
        return numbers instanceof DoubleVector doubles
                ? new DoubleVector(doubles.values(), nulls, size)
                : pieces.build().gather(sources, size, scratch);
    }
}
