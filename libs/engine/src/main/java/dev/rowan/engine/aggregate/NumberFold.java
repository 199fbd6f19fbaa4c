package dev.rowan.engine.aggregate;

import static java.util.Objects.requireNonNull;

import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.OrderedDoubles;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Summary;
import dev.rowan.engine.vector.Vector;
import java.util.Arrays;

/** An aggregate whose partial result is simply its result so far: min, max and the bitwise ones. */
final class NumberFold extends NullSkipping implements ResultIsState {
    enum Operation {
        MIN(Long.MAX_VALUE),
        MAX(Long.MIN_VALUE),
        AND(-1),
        OR(0),
        XOR(0);

        private final long identity;

        Operation(long identity) {
            this.identity = identity;
        }

        long apply(long first, long second) {
            return switch (this) {
                case MIN -> Math.min(first, second);
                case MAX -> Math.max(first, second);
                case AND -> first & second;
                case OR -> first | second;
                case XOR -> first ^ second;
            };
        }
    }

    private final Operation operation;
    private final DataType type;
    private long[] results = new long[0];
    private byte[] empty = new byte[0];

    NumberFold(Operation operation, DataType type) {
        this.operation = operation;
        this.type = type;
    }

    @Override
    public void grow(int groupCount) {
        int before = results.length;
        results = Arrays.copyOf(results, groupCount);
        empty = Arrays.copyOf(empty, groupCount);
        Arrays.fill(results, before, groupCount, operation.identity);
        Arrays.fill(empty, before, groupCount, (byte) 1);
    }

    @Override
    void addValues(int[] groups, Vector vector, Scratch scratch) {
        long[] values = OrderedDoubles.encode(vector, scratch).values();
        int size = vector.size();
        if (operation == Operation.MIN || operation == Operation.MAX) {
            addExtremes(groups, values, size, operation == Operation.MIN ? -1 : 0);
            return;
        }
        for (int row = 0; row < size; row++) {
            results[groups[row]] = operation.apply(results[groups[row]], values[row]);
            empty[groups[row]] = 0;
        }
    }

    /** Flipping all bits reverses the order. A new extreme soon becomes rare, so the branch is predictable. */
    private void addExtremes(int[] groups, long[] values, int size, long flip) {
        long[] extremes = results;
        for (int row = 0; row < size; row++) {
            int group = groups[row];
            long known = extremes[group] ^ flip;
            if ((values[row] ^ flip) > known || known == Long.MIN_VALUE) {
                extremes[group] = values[row];
                empty[group] = 0;
            }
        }
    }

    @Override
    void addValues(int group, Vector vector, Scratch scratch) {
        if (operation != Operation.MIN && operation != Operation.MAX) {
            super.addValues(group, vector, scratch);
            return;
        }
        LongVector values = OrderedDoubles.encode(vector, scratch);
        if (empty[group] != 0 || fold(group, values) != results[group]) {
            results[group] = fold(group, values.withExactBounds());
            empty[group] = 0;
        }
    }

    @Override
    public boolean add(int group, Summary values) {
        if (operation != Operation.MIN && operation != Operation.MAX) {
            return false;
        }
        if (values.count() > 0) {
            long extreme = operation.apply(values.min(), values.max());
            long code = type.isFloatingPoint() ? OrderedDoubles.encode(extreme / values.divisor()) : extreme;
            results[group] = operation.apply(results[group], code);
            empty[group] = 0;
        }
        return true;
    }

    private long fold(int group, LongVector bounds) {
        return operation.apply(results[group], operation.apply(bounds.min(), bounds.max()));
    }

    @Override
    public Vector finish(int from, int count, Scratch scratch) {
        LongVector codes = new LongVector(results, empty, results.length).slice(from, count, scratch);
        byte[] nulls = States.ifAny(requireNonNull(codes.nulls()), count);
        return OrderedDoubles.decode(new LongVector(codes.values(), nulls, count), type, scratch);
    }

    @Override
    public long bytes() {
        return (long) results.length * (Long.BYTES + 1);
    }
}
