package dev.rowan.connectors.fields;

import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a table's log says about one of its data files.
 *
 * @param version the table's, at which the file is live
 * @param columns the table's columns, but for those that partition it
 * @param partition one value for each partition column
 * @param rows how many the file must hold, deleted ones included, where the log says so
 * @param deletedRows loads their positions, ascending
 */
public record TableFile(
        long version,
        ColumnNames columns,
        Map<String, FieldValues> partition,
        OptionalLong rows,
        Supplier<long[]> deletedRows,
        @Nullable RowFilter filter) {}
