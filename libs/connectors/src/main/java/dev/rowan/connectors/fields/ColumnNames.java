package dev.rowan.connectors.fields;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a table's name for what a file holds, at one level of nesting. Lists and maps are not levels. */
public record ColumnNames(Map<String, Named> byStoredName, Map<Integer, Named> byFieldId) {
    public record Named(String name, ColumnNames members) {}

    public List<String> names() {
        return Stream.concat(byStoredName.values().stream(), byFieldId.values().stream())
                .map(Named::name)
                .sorted()
                .toList();
    }

    /** Null for a column that the table does not have, or has dropped. */
    public @Nullable Named find(String storedName, int fieldId) {
        return byFieldId.isEmpty() ? byStoredName.get(storedName.toLowerCase(Locale.ROOT)) : byFieldId.get(fieldId);
    }
}
