package dev.rowan.connectors.read;

import dev.rowan.contracts.spec.Dimension;
import dev.rowan.engine.type.DataType;
import org.jspecify.annotations.Nullable;

/**
 * One way to read an input field. A load may read the same field in several.
 *
 * @param type null to take the type from the values
 * @param exact where there is no type: whether values of several types stay as they are, in a JSON column, instead of
 *     being widened to one
 */
public record ColumnRequest(String field, @Nullable DataType type, Dimension.MultiValueHandling lists, boolean exact) {
    public static ColumnRequest of(Dimension dimension) {
        return new ColumnRequest(dimension.name(), dimension.type(), dimension.lists(), false);
    }

    public static ColumnRequest of(String field, @Nullable DataType type) {
        return new ColumnRequest(field, type, Dimension.MultiValueHandling.ARRAY, type == null);
    }
}
