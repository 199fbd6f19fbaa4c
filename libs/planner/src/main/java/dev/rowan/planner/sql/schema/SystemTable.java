package dev.rowan.planner.sql.schema;

import com.google.common.base.Splitter;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A table whose rows are made when a query asks for them. Each row has a boxed value for each field. */
public record SystemTable(
        String schema, String name, List<Field> fields, Function<Catalog, List<List<@Nullable Object>>> rows) {
    /**
     * Declares a table.
     *
     * @param columns names separated by spaces; each is text unless it ends in {@code :long}
     */
    public static SystemTable of(
            String schema, String name, String columns, Function<Catalog, List<List<@Nullable Object>>> rows) {
        List<Field> fields = Splitter.on(' ')
                .splitToStream(columns)
                .map(column -> new Field(
                        column.replace(":long", ""), column.endsWith(":long") ? DataType.LONG : DataType.STRING))
                .toList();
        return new SystemTable(schema, name, fields, rows);
    }

    public static List<@Nullable Object> row(@Nullable Object... values) {
        return Arrays.asList(values);
    }
}
