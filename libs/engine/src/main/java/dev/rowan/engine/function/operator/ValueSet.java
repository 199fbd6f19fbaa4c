package dev.rowan.engine.function.operator;

import dev.rowan.engine.function.Conversions;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.ValueOrder;
import dev.rowan.engine.vector.OrderedDoubles;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringPool;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** The sorted, distinct values of an {@code in} list. All workers share the index that it builds when first used. */
final class ValueSet extends AbstractList<@Nullable Object> implements RandomAccess {
    /** Numbers are kept as a bitmap while that takes no more than this many bits each, or is small anyway. */
    private static final int BITS_PER_VALUE = 256;
    private static final int SMALL_BITMAP_BITS = 1 << 16;

    /** Writes 1 for the rows whose value is in the set and 0 for the others. Null rows may get either. */
    interface Index {
        void flag(Vector values, long[] flags, Scratch scratch);
    }

    private final DataType type;
    private final List<@Nullable Object> values;
    private @Nullable Index index;

    private ValueSet(DataType type, List<@Nullable Object> values) {
        this.type = type;
        this.values = values;
    }

    /** Converts the values to the type, leaving out those that no value of the type equals. */
    static ValueSet of(DataType type, List<?> values) {
        if (values instanceof ValueSet set && set.type.equals(type)) {
            return set;
        }
        List<@Nullable Object> converted = new ArrayList<>(values.size());
        for (Object value : values) {
            Object exact = exactly(value, type);
            if (exact != null || value == null) {
                converted.add(exact);
            }
        }
        converted.sort(ValueOrder::compare);
        List<@Nullable Object> distinct = new ArrayList<>(converted.size());
        for (Object value : converted) {
            if (distinct.isEmpty() || ValueOrder.compare(distinct.getLast(), value) != 0) {
                distinct.add(value);
            }
        }
        return new ValueSet(type, distinct);
    }

    private static @Nullable Object exactly(@Nullable Object value, DataType type) {
        if (!type.isNumeric()) {
            return type.equals(DataType.STRING) ? Conversions.toText(value) : value;
        }
        Number number = Conversions.toNumber(value);
        if (number == null) {
            return null;
        }
        if (type.equals(DataType.FLOAT)) {
            return number.floatValue() + 0.0;
        }
        boolean both = Comparison.compare(number.longValue(), number.doubleValue()) == 0;
        if (type.equals(DataType.LONG)) {
            return both || number instanceof Long ? number.longValue() : null;
        }
        return both || number instanceof Double ? number.doubleValue() + 0.0 : null;
    }

    @Override
    public @Nullable Object get(int position) {
        return values.get(position);
    }

    @Override
    public int size() {
        return values.size();
    }

    boolean holdsNull() {
        return !values.isEmpty() && values.getFirst() == null;
    }

    synchronized Index index() {
        if (index == null) {
            List<@Nullable Object> present = values.subList(holdsNull() ? 1 : 0, values.size());
            if (type.isNumeric()) {
                Vector numbers = Vector.of(type, present);
                index = ofNumbers(OrderedDoubles.encode(numbers, Scratch.HEAP).values(), present.size());
            } else {
                index = type.equals(DataType.STRING) ? ofStrings(present) : this::search;
            }
        }
        return index;
    }

    private void search(Vector rows, long[] flags, Scratch scratch) {
        for (int row = 0; row < rows.size(); row++) {
            flags[row] = Collections.binarySearch(values, rows.get(row), ValueOrder::compare) >= 0 ? 1 : 0;
        }
    }

    private static Index ofStrings(List<@Nullable Object> texts) {
        StringPool pool = new StringPool();
        for (Object text : texts) {
            pool.intern((String) text);
        }
        return (rows, flags, _) -> {
            StringVector strings = (StringVector) rows;
            for (int row = 0; row < strings.size(); row++) {
                flags[row] = pool.find(strings.dictionary(), strings.ids()[row]) > 0 ? 1 : 0;
            }
        };
    }

    private static Index ofNumbers(long[] ascending, int count) {
        long span = count == 0 ? -1 : ascending[count - 1] - ascending[0];
        if (span >= 0 && span < Math.max(SMALL_BITMAP_BITS, (long) count * BITS_PER_VALUE)) {
            return bitmap(ascending, count, span + 1);
        }
        LongOpenHashSet set = new LongOpenHashSet(ascending, 0, count, LongOpenHashSet.VERY_FAST_LOAD_FACTOR);
        return (rows, flags, scratch) -> {
            long[] numbers = OrderedDoubles.encode(rows, scratch).values();
            for (int row = 0; row < rows.size(); row++) {
                flags[row] = set.contains(numbers[row]) ? 1 : 0;
            }
        };
    }

    private static Index bitmap(long[] ascending, int count, long bits) {
        long least = ascending[0];
        long[] words = new long[(int) ((bits + 63) >>> 6) + 1];
        for (int i = 0; i < count; i++) {
            long bit = ascending[i] - least;
            words[(int) (bit >>> 6)] |= 1L << bit;
        }
        return (rows, flags, scratch) -> {
            long[] numbers = OrderedDoubles.encode(rows, scratch).values();
            // Every number outside the bitmap reads its last word, which is empty.
            long spare = words.length - 1L;
            for (int row = 0, size = rows.size(); row < size; row++) {
                long bit = numbers[row] - least;
                long beyond = (bit >>> 6) - spare;
                flags[row] = words[(int) (spare + (beyond & beyond >> 63))] >>> bit & 1;
            }
        };
    }
}
