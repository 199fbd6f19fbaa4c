package dev.rowan.contracts.spec;

import dev.rowan.engine.type.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A column that is stored as it was read.
 *
 * @param type null to take it from the values. A {@code STRING} becomes multi-value where any value is a list
 */
public record Dimension(String name, @Nullable DataType type, MultiValueHandling lists) {
    /** How the values of a multi-value string are stored. */
    public enum MultiValueHandling {
        SORTED_ARRAY,
        SORTED_SET,
        ARRAY
    }

    public Dimension(String name, @Nullable DataType type) {
        this(name, type, MultiValueHandling.SORTED_ARRAY);
    }

    static Dimension parse(SpecObject dimension) {
        dimension.allow("type name multiValueHandling createBitmapIndex castToType formatVersion columnFormatSpec");
        String typeName = dimension.choice("type", "string", "string", "long", "float", "double", "auto", "json");
        DataType type = switch (typeName) {
            case "long" -> DataType.LONG;
            case "float" -> DataType.FLOAT;
            case "double" -> DataType.DOUBLE;
            case "json" -> DataType.JSON;
            case "auto" -> castType(dimension);
            default -> DataType.STRING;
        };
        String lists = dimension.choice("multiValueHandling", "SORTED_ARRAY", "SORTED_ARRAY", "SORTED_SET", "ARRAY");
        return new Dimension(dimension.name("name"), type, MultiValueHandling.valueOf(lists));
    }

    private static @Nullable DataType castType(SpecObject dimension) {
        if (!dimension.has("castToType")) {
            return null;
        }
        return DataType.parse(dimension.choice("castToType", null, "STRING", "LONG", "FLOAT", "DOUBLE",
                "ARRAY<STRING>", "ARRAY<LONG>", "ARRAY<FLOAT>", "ARRAY<DOUBLE>", "COMPLEX<json>"));
    }
}
