package dev.rowan.engine.vector;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Some rows, column by column. A column is computed when it is first asked for, so rows that a filter drops are never
 * decoded. A batch and its vectors live until the consumer that was given it returns.
 */
public abstract class Batch {
    /** The most rows that operators hand to each other at once. */
    public static final int MAX_ROWS = 2048;

    private final @Nullable Vector[] columns;
    private final int size;
    private final Scratch scratch;

    protected Batch(int width, int size, Scratch scratch) {
        this.columns = new Vector[width];
        this.size = size;
        this.scratch = scratch;
    }

    public static Batch of(List<? extends Vector> columns, int size, Scratch scratch) {
        return lazy(columns.size(), size, scratch, columns::get);
    }

    public static Batch lazy(int width, int size, Scratch scratch, IntFunction<? extends Vector> columns) {
        return new Batch(width, size, scratch) {
            @Override
            protected Vector load(int column) {
                return columns.apply(column);
            }
        };
    }

    protected abstract Vector load(int column);

    public final int size() {
        return size;
    }

    public final int width() {
        return columns.length;
    }

    /** Where results computed from this batch get their arrays. */
    public final Scratch scratch() {
        return scratch;
    }

    public final Vector column(int column) {
        Vector vector = columns[column];
        if (vector == null) {
            vector = load(column);
            columns[column] = vector;
        }
        return vector;
    }

    /** Known only for a whole block of a stored numeric column. */
    public @Nullable Summary summary(int column) {
        return null;
    }

    /**
     * Stand-ins for a stored column of longs, each alike to the true value, where that spares decoding it. A vector of
     * one row stands for all rows.
     */
    public @Nullable LongVector coarse(int column, Alike alike) {
        return null;
    }

    protected final boolean isLoaded(int column) {
        return columns[column] != null;
    }

    public final List<Vector> columns() {
        List<Vector> all = new ArrayList<>(columns.length);
        for (int column = 0; column < columns.length; column++) {
            all.add(column(column));
        }
        return all;
    }

    /** The rows at the first {@code count} of {@code positions}, which must ascend and stay unchanged meanwhile. */
    public Batch select(int[] positions, int count) {
        return count == size ? this : gather(positions, count, scratch);
    }

    /** Like {@link #select}, for positions in any order and with repeats. */
    public final Batch gather(int[] positions, int count, Scratch target) {
        return lazy(width(), count, target, column -> column(column).gather(positions, count, target));
    }

    public final Batch slice(int from, int count, Scratch target) {
        return lazy(width(), count, target, column -> column(column).slice(from, count, target));
    }

    /** The same rows, with only the columns from {@code from} up to {@code to}. */
    public final Batch columnRange(int from, int to) {
        return lazy(to - from, size, scratch, column -> column(from + column));
    }

    /** A batch that may be kept, and read by any thread. */
    public final Batch copy() {
        return slice(0, size, Scratch.HEAP).loaded();
    }

    /** Computes every column now, and lets go of whatever they were computed from. */
    public final Batch loaded() {
        return of(columns(), size, scratch);
    }

    public final long bytes() {
        long bytes = 0;
        for (int column = 0; column < columns.length; column++) {
            bytes += column(column).bytes();
        }
        return bytes;
    }

    /** The boxed values of one row. Not for hot loops. */
    public final List<@Nullable Object> row(int row) {
        List<@Nullable Object> values = new ArrayList<>(columns.length);
        for (int column = 0; column < columns.length; column++) {
            values.add(column(column).get(row));
        }
        return values;
    }
}
