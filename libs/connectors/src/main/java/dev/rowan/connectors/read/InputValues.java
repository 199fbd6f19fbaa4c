package dev.rowan.connectors.read;

import dev.rowan.contracts.spec.Dimension;
import dev.rowan.engine.function.Conversions;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.JsonValues;
import dev.rowan.engine.type.ValueOrder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Converts boxed input values. Unlike a cast in a query, it refuses what it cannot keep. */
public final class InputValues {
    /** Above this a double no longer tells neighbouring whole numbers apart. */
    private static final double MAX_EXACT_WHOLE = 0x1p53;

    private InputValues() {}

    /** The narrowest type that holds a value which is not null. A boolean is a long. */
    public static DataType typeOf(Object value) {
        return switch (value) {
            case Long _, Boolean _ -> DataType.LONG;
            case Double _ -> DataType.DOUBLE;
            case String _ -> DataType.STRING;
            case List<?> list -> {
                DataType element = DataType.LONG;
                for (Object item : list) {
                    element = item == null ? element : DataType.wider(element, typeOf(item));
                }
                yield element.hasElements() || element.equals(DataType.JSON)
                        ? DataType.JSON
                        : DataType.arrayOf(element);
            }
            default -> DataType.JSON;
        };
    }

    /** @throws UnreadableValue where the type cannot hold the value */
    public static @Nullable Object convert(@Nullable Object value, DataType type) {
        if (value == null) {
            return null;
        }
        return switch (type.kind()) {
            case LONG -> toLong(single(value));
            case FLOAT, DOUBLE -> toDouble(single(value), type);
            case STRING -> value instanceof String text ? text : textOf(value);
            case MULTI_STRING -> toStrings(value, Dimension.MultiValueHandling.ARRAY);
            case ARRAY -> elements(value, type.elementOrSelf());
            case JSON, SKETCH -> value;
        };
    }

    /** The values of a multi-value string, or null where there are none. */
    public static @Nullable List<@Nullable Object> toStrings(
            @Nullable Object value, Dimension.MultiValueHandling lists) {
        List<@Nullable Object> values = elements(value, DataType.STRING);
        if (lists == Dimension.MultiValueHandling.SORTED_SET) {
            values = new ArrayList<>(new LinkedHashSet<>(values));
        }
        if (lists != Dimension.MultiValueHandling.ARRAY) {
            values.sort(ValueOrder::compare);
        }
        return values.isEmpty() || (values.size() == 1 && values.getFirst() == null) ? null : values;
    }

    /** The number that the text is, spaces aside, or null. */
    public static @Nullable Number parseNumber(String text) {
        String bare = text.strip();
        // Java also reads hexadecimal and suffixes, as in 5d, which in data are not numbers.
        boolean plain = bare.chars().allMatch(c -> "0123456789+-.eE".indexOf(c) >= 0);
        return plain || bare.equals("NaN") || bare.endsWith("Infinity") ? Conversions.toNumber(bare) : null;
    }

    private static List<@Nullable Object> elements(@Nullable Object value, DataType type) {
        List<@Nullable Object> elements = new ArrayList<>();
        for (Object element : value instanceof List<?> list ? list : Collections.singletonList(value)) {
            elements.add(convert(element, type));
        }
        return elements;
    }

    private static String textOf(Object value) {
        return switch (value) {
            case byte[] sketch -> Base64.getEncoder().encodeToString(sketch);
            case List<?> _, Map<?, ?> _ -> JsonValues.write(value);
            default -> value.toString();
        };
    }

    private static @Nullable Object single(Object value) {
        if (value instanceof List<?> list && list.size() <= 1) {
            return list.isEmpty() ? null : list.getFirst();
        }
        return value;
    }

    private static @Nullable Number toNumber(@Nullable Object value) {
        if (value == null || (value instanceof String text && text.isBlank())) {
            return null;
        }
        Number number = value instanceof String text ? parseNumber(text) : Conversions.toNumber(value);
        if (number == null) {
            throw new UnreadableValue("is not a number. Write numbers like -1234.5, leave a missing one empty, or "
                    + "load the column as a string");
        }
        return number;
    }

    private static @Nullable Long toLong(@Nullable Object value) {
        Number number = toNumber(value);
        if (!(number instanceof Double real)) {
            return (Long) number;
        }
        if (real != Math.rint(real)) {
            throw new UnreadableValue("is not a whole number. Load the column as a double, or round it in a transform");
        }
        if (Math.abs(real) >= MAX_EXACT_WHOLE) {
            throw new UnreadableValue("cannot be read exactly as a long. Load the column as a double or a string");
        }
        return real.longValue();
    }

    private static @Nullable Double toDouble(@Nullable Object value, DataType type) {
        Number number = toNumber(value);
        if (number == null) {
            return null;
        }
        double real = type.equals(DataType.FLOAT) ? number.floatValue() : number.doubleValue();
        if (Double.isInfinite(real) && !String.valueOf(value).contains("Infinity")) {
            throw new UnreadableValue("is too large for a " + type + ". Load the column as a wider type or a string");
        }
        return real;
    }
}
