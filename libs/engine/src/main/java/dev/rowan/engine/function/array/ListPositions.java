package dev.rowan.engine.function.array;

import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;

/** Describes new lists by where their elements are in another vector, so that one loop serves every element type. */
final class ListPositions {
    private final Scratch scratch;
    private final int[] offsets;
    private final byte[] nulls;
    private int[] positions;
    private int count;
    private int rows;

    ListPositions(int rowCount, Scratch scratch) {
        this.scratch = scratch;
        offsets = scratch.ints(rowCount + 1);
        nulls = scratch.bytes(rowCount);
        positions = scratch.ints(rowCount * 2);
        offsets[0] = 0;
    }

    /** A negative position stands for null. */
    void add(int position) {
        reserve(1);
        positions[count++] = position;
    }

    void addRange(int from, int to) {
        reserve(to - from);
        for (int position = from; position < to; position++) {
            positions[count++] = position;
        }
    }

    void addNulls(long nullCount) {
        reserve(nullCount);
        for (long i = 0; i < nullCount; i++) {
            positions[count++] = -1;
        }
    }

    private void reserve(long more) {
        if (more > positions.length - count) {
            int[] grown = scratch.ints(Math.max(Elements.checkedCount(Math.min(more, Integer.MAX_VALUE) + count),
                    Math.min(positions.length * 2, Elements.MAX_PER_BATCH)));
            System.arraycopy(positions, 0, grown, 0, count);
            positions = grown;
        }
    }

    void endRow(boolean isNull) {
        nulls[rows] = (byte) (isNull ? 1 : 0);
        offsets[++rows] = count;
    }

    ArrayVector build(Vector source) {
        return new ArrayVector(offsets, Elements.pick(source, positions, count, scratch), nulls, rows);
    }
}
