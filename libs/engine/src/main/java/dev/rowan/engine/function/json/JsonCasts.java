package dev.rowan.engine.function.json;

import dev.rowan.engine.function.Conversions;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Converts boxed JSON to other types. What does not fit becomes null, and a boolean counts as 0 or 1. */
public final class JsonCasts {
    private JsonCasts() {}

    public static @Nullable Object convert(@Nullable Object json, DataType type) {
        if (json == null || type.equals(DataType.JSON)) {
            return json;
        }
        if (type.hasElements()) {
            return toList(json instanceof List<?> items ? items : List.of(json), type);
        }
        return switch (json) {
            case List<?> items -> items.size() == 1 ? convert(items.getFirst(), type) : null;
            case Map<?, ?> _ -> null;
            case Boolean flag -> Conversions.convert(flag ? 1L : 0L, type);
            case Double real when type.equals(DataType.LONG) && !Conversions.fitsLong(real) -> null;
            default -> type.kind() == DataType.Kind.SKETCH ? null : Conversions.convert(json, type);
        };
    }

    private static @Nullable List<@Nullable Object> toList(List<?> items, DataType type) {
        DataType elementType = type.elementOrSelf();
        boolean holdsScalars = ExprCompiler.isScalar(elementType);
        List<@Nullable Object> elements = new ArrayList<>(items.size());
        for (Object item : items) {
            if (holdsScalars && (item instanceof Map || item instanceof List)) {
                return null;
            }
            elements.add(convert(item, elementType));
        }
        return elements.isEmpty() && type.equals(DataType.MULTI_STRING) ? null : elements;
    }
}
