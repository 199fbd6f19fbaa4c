package dev.rowan.segments.dedupe;

import dev.rowan.engine.operator.sort.RowOrder;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.List;

/**
 * Ids on the heap. An id is a 125-bit fingerprint in two longs, with the time of its event and the time at which it is
 * forgotten.
 */
record Ids(Batch rows) {
    /** The upper half stands where a segment has its time, so that files are sorted by it and can be cut by it. */
    static final List<Field> FIELDS = List.of(
            Field.TIME,
            new Field("lowerHalf", DataType.LONG),
            new Field("eventTime", DataType.LONG),
            new Field("expiry", DataType.LONG));

    static final List<DataType> TYPES = FIELDS.stream().map(Field::type).toList();
    static final int UPPER = 0;
    static final int LOWER = 1;
    static final int TIME = 2;
    static final int EXPIRY = 3;

    /** Upper halves are below this, which keeps them inside {@link Interval#ETERNITY}. */
    static final long UPPER_BOUND = 1L << 61;

    static Ids of(long[] upper, long[] lower, long[] times, long expiry, int size) {
        List<Vector> columns = List.of(
                new LongVector(upper, null, size),
                new LongVector(lower, null, size),
                new LongVector(times, null, size),
                Vector.repeat(DataType.LONG, expiry, size, Scratch.HEAP));
        return new Ids(Batch.of(columns, size, Scratch.HEAP));
    }

    int size() {
        return rows.size();
    }

    long[] column(int column) {
        return ((LongVector) rows.column(column)).values();
    }

    /** The positions in order of fingerprint. Equal ones keep their order. */
    int[] order() {
        return RowOrder.of(rows, List.of(SortKey.of(UPPER, false)));
    }

    Ids gather(int[] positions, int count) {
        return new Ids(rows.gather(positions, count, Scratch.HEAP).loaded());
    }

    Ids sorted() {
        return gather(order(), size());
    }
}
