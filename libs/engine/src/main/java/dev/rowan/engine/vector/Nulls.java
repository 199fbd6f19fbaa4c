package dev.rowan.engine.vector;

import org.jspecify.annotations.Nullable;

/** Null masks: one byte a row, 1 for null and 0 otherwise, or no array at all where no row is null. */
public final class Nulls {
    private Nulls() {}

    public static byte @Nullable [] gather(byte @Nullable [] nulls, int[] rows, int count, Scratch scratch) {
        if (nulls == null) {
            return null;
        }
        byte[] gathered = scratch.bytes(count);
        for (int i = 0; i < count; i++) {
            gathered[i] = nulls[rows[i]];
        }
        return gathered;
    }

    public static byte @Nullable [] slice(byte @Nullable [] nulls, int from, int count, Scratch scratch) {
        if (nulls == null) {
            return null;
        }
        byte[] sliced = scratch.bytes(count);
        System.arraycopy(nulls, from, sliced, 0, count);
        return sliced;
    }

    /** Null where either is. */
    public static byte @Nullable [] union(
            byte @Nullable [] first, byte @Nullable [] second, int count, Scratch scratch) {
        if (first == null || second == null) {
            return first == null ? second : first;
        }
        byte[] either = scratch.bytes(count);
        for (int i = 0; i < count; i++) {
            either[i] = (byte) (first[i] | second[i]);
        }
        return either;
    }

    /** The mask of any vector, also of those that mark nulls in another way. */
    public static byte @Nullable [] of(Vector vector, Scratch scratch) {
        return switch (vector) {
            case LongVector longs -> longs.nulls();
            case DoubleVector doubles -> doubles.nulls();
            case ArrayVector arrays -> arrays.nulls();
            case StringVector strings -> ofIds(strings.ids(), strings.size(), scratch);
            case ObjectVector objects -> {
                byte[] nulls = scratch.bytes(objects.size());
                for (int row = 0; row < objects.size(); row++) {
                    nulls[row] = (byte) (objects.isNull(row) ? 1 : 0);
                }
                yield nulls;
            }
        };
    }

    private static byte[] ofIds(int[] ids, int count, Scratch scratch) {
        byte[] nulls = scratch.bytes(count);
        for (int row = 0; row < count; row++) {
            nulls[row] = (byte) ((ids[row] - 1) >>> 31);
        }
        return nulls;
    }
}
