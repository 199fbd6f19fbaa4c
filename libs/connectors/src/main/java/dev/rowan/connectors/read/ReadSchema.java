package dev.rowan.connectors.read;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a load wants of each record.
 *
 * @param discovery how to read any other field that the input has, or null to skip it
 */
public record ReadSchema(
        TimestampFormat timestamp, List<ColumnRequest> columns, Function<String, @Nullable ColumnRequest> discovery) {

    /** The fields that it names, and that an input with a header or a schema must therefore have. */
    public List<String> requiredFields() {
        List<String> required = new ArrayList<>();
        if (timestamp.missingValue() == TimestampFormat.UNREADABLE) {
            required.add(timestamp.column());
        }
        columns.forEach(column -> required.add(column.field()));
        return required;
    }
}
