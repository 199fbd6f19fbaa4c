package dev.rowan.engine.vector;

import dev.rowan.engine.type.DataType;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column for some rows. Its arrays may be longer than {@link #size}, and nobody writes to them once
 * it is built. A vector that came in a batch lives only as long as the batch: {@link #copy} it to keep it.
 */
public sealed interface Vector permits LongVector, DoubleVector, StringVector, ArrayVector, ObjectVector {
    int size();

    boolean isNull(int row);

    /** The boxed value, as {@link DataType.Kind} describes. Not for hot loops. */
    @Nullable Object get(int row);

    /** The values at the first {@code count} of {@code rows}, which may repeat and come in any order. */
    Vector gather(int[] rows, int count, Scratch scratch);

    Vector slice(int from, int count, Scratch scratch);

    /** An estimate of the heap that keeping this vector costs. */
    long bytes();

    default Vector copy() {
        return slice(0, size(), Scratch.HEAP);
    }

    static Vector of(DataType type, List<? extends @Nullable Object> values) {
        VectorBuilder builder = VectorBuilder.of(type);
        for (Object value : values) {
            builder.add(value);
        }
        return builder.build();
    }

    static Vector repeat(DataType type, @Nullable Object value, int count, Scratch scratch) {
        int[] firstRow = scratch.ints(count);
        Arrays.fill(firstRow, 0, count, 0);
        return of(type, Collections.singletonList(value)).gather(firstRow, count, scratch);
    }
}
