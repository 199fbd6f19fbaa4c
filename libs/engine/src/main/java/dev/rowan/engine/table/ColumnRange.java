package dev.rowan.engine.table;

import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.type.ValueOrder;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.ObjectVector;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import java.util.Optional;
import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The least and greatest value that a column has in one segment.
 *
 * @param field with the type that it has in that segment
 * @param min null, like {@code max}, where every value is null
 */
public record ColumnRange(Field field, @Nullable Object min, @Nullable Object max, boolean hasNulls) {
    /** The catalog is no place for longer texts. */
    private static final int MAX_TEXT_LENGTH = 1024;

    public ColumnRange {
        min = typed(min, field.type());
        max = typed(max, field.type());
    }

    /** JSON reads a small long back as an int, and an infinite double as text. */
    private static @Nullable Object typed(@Nullable Object value, DataType type) {
        if (value == null || !type.isNumeric()) {
            return value;
        }
        return type.isFloatingPoint() ? (Object) Double.valueOf(value.toString()) : ((Number) value).longValue();
    }

    /** Empty unless the values are numbers or strings of a moderate length. */
    public static Optional<ColumnRange> of(Field field, Vector values) {
        IntBinaryOperator order = rowOrder(values);
        if (order == null) {
            return Optional.empty();
        }
        int least = -1;
        int greatest = -1;
        boolean hasNulls = false;
        for (int row = 0; row < values.size(); row++) {
            if (values.isNull(row)) {
                hasNulls = true;
            } else if (least < 0) {
                least = row;
                greatest = row;
            } else if (order.applyAsInt(row, greatest) > 0) {
                greatest = row;
            } else if (order.applyAsInt(row, least) < 0) {
                least = row;
            }
        }
        ColumnRange range = least < 0
                ? new ColumnRange(field, null, null, hasNulls)
                : new ColumnRange(field, values.get(least), values.get(greatest), hasNulls);
        return isLong(range.min) || isLong(range.max) ? Optional.empty() : Optional.of(range);
    }

    private static boolean isLong(@Nullable Object value) {
        return value instanceof String text && text.length() > MAX_TEXT_LENGTH;
    }

    private static @Nullable IntBinaryOperator rowOrder(Vector values) {
        return switch (values) {
            case LongVector longs -> (left, right) -> Long.compare(longs.values()[left], longs.values()[right]);
            case DoubleVector reals ->
                    (left, right) -> ValueOrder.compareDoubles(reals.values()[left], reals.values()[right]);
            case StringVector texts -> (left, right) -> texts.ids()[left] == texts.ids()[right]
                    ? 0
                    : texts.dictionary().compare(texts.ids()[left], texts.dictionary(), texts.ids()[right]);
            case ArrayVector _, ObjectVector _ -> null;
        };
    }
}
