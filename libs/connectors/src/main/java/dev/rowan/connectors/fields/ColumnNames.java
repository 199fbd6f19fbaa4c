package dev.rowan.connectors.fields;

import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds a table's name for what a file holds, at one level of nesting. Lists and maps are not levels. */
public record ColumnNames(Map<String, Named> byStoredName, Map<Integer, Named> byFieldId) {
    public record Named(String name, ColumnNames members) {}

    /** Null for a column that the table does not have, or has dropped. */
    public @Nullable Named find(String storedName, int fieldId) {
        return byFieldId.isEmpty() ? byStoredName.get(storedName.toLowerCase(Locale.ROOT)) : byFieldId.get(fieldId);
    }
}
