package dev.rowan.engine.vector;

import dev.rowan.engine.type.StoredJsonObject;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** JSON values or serialized sketches. */
public record ObjectVector(@Nullable Object[] values, int size) implements Vector {
    private static final int OBJECT_OVERHEAD = 32;

    @Override
    public boolean isNull(int row) {
        return values[row] == null;
    }

    @Override
    public @Nullable Object get(int row) {
        return values[row];
    }

    @Override
    public ObjectVector gather(int[] rows, int count, Scratch scratch) {
        @Nullable Object[] gathered = new Object[count];
        for (int i = 0; i < count; i++) {
            gathered[i] = values[rows[i]];
        }
        return new ObjectVector(gathered, count);
    }

    @Override
    public ObjectVector slice(int from, int count, Scratch scratch) {
        @Nullable Object[] sliced = new Object[count];
        System.arraycopy(values, from, sliced, 0, count);
        return new ObjectVector(sliced, count);
    }

    @Override
    public long bytes() {
        long bytes = 0;
        for (int row = 0; row < size; row++) {
            bytes += bytesOf(values[row]);
        }
        return bytes;
    }

    /** An estimate of the heap that a boxed value takes. */
    public static long bytesOf(@Nullable Object value) {
        return OBJECT_OVERHEAD + switch (value) {
            case StoredJsonObject stored -> OBJECT_OVERHEAD / 2 + stored.textLength();
            case byte[] serialized -> serialized.length;
            case String text -> text.length();
            case Collection<?> items -> items.stream().mapToLong(ObjectVector::bytesOf).sum();
            case Map<?, ?> members -> bytesOf(members.keySet()) + bytesOf(members.values());
            case null, default -> 0;
        };
    }
}
