package dev.rowan.engine.vector;

import dev.rowan.engine.type.DataType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Collects values of one type on the heap. What it builds shares its arrays. */
public abstract sealed class VectorBuilder
        permits LongVectorBuilder, DoubleVectorBuilder, StringVectorBuilder, ArrayVectorBuilder, ObjectVectorBuilder {
    int size;
    byte @Nullable [] nulls;

    public static VectorBuilder of(DataType type) {
        return of(type, 8);
    }

    public static VectorBuilder of(DataType type, int expectedRows) {
        return switch (type.kind()) {
            case LONG -> new LongVectorBuilder(expectedRows);
            case FLOAT, DOUBLE -> new DoubleVectorBuilder(expectedRows);
            case STRING -> new StringVectorBuilder(expectedRows);
            case MULTI_STRING, ARRAY -> new ArrayVectorBuilder(type.elementOrSelf(), expectedRows);
            case JSON, SKETCH -> new ObjectVectorBuilder(expectedRows);
        };
    }

    /** Adds a boxed value of the builder's type. */
    public abstract void add(@Nullable Object value);

    public abstract void addRange(Vector source, int from, int count);

    public final void addAll(Vector source) {
        addRange(source, 0, source.size());
    }

    public abstract Vector build();

    /** Starts again in the same arrays, which ends the life of what was built. */
    public void clear() {
        size = 0;
        nulls = null;
    }

    public final int size() {
        return size;
    }

    public final long bytes() {
        return build().bytes();
    }

    static int grownLength(int length, int needed) {
        return Math.max(needed, length + (length >> 1));
    }

    /** Records whether the row being added is null. */
    final void noteNull(boolean isNull) {
        if (isNull || nulls != null) {
            nullsFor(size + 1)[size] = (byte) (isNull ? 1 : 0);
        }
    }

    /** Records which of the rows being added are null. */
    final void noteNulls(byte @Nullable [] source, int from, int count) {
        if (source != null) {
            System.arraycopy(source, from, nullsFor(size + count), size, count);
        } else if (nulls != null) {
            nullsFor(size + count);
        }
    }

    private byte[] nullsFor(int rows) {
        if (nulls == null) {
            nulls = new byte[rows];
        } else if (nulls.length < rows) {
            nulls = Arrays.copyOf(nulls, grownLength(nulls.length, rows));
        }
        return nulls;
    }
}
