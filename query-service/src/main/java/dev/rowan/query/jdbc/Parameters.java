package dev.rowan.query.jdbc;

import dev.rowan.engine.error.RowanException;
import dev.rowan.planner.sql.SqlParameter;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.remote.TypedValue;
import org.jspecify.annotations.Nullable;

/** Turns the values that a driver has bound into those that the SQL endpoint takes. */
final class Parameters {
    private Parameters() {}

    static List<SqlParameter> of(List<? extends @Nullable TypedValue> values) {
        List<SqlParameter> parameters = new ArrayList<>(values.size());
        for (TypedValue value : values) {
            if (value == null) {
                throw RowanException.invalid("No value is bound for parameter [%d]", parameters.size() + 1);
            }
            parameters.add(value.value instanceof List<?> elements
                    ? new SqlParameter("ARRAY", elements(elements, value.componentType, parameters.size() + 1))
                    : scalar(value.type, value.value, parameters.size() + 1));
        }
        return parameters;
    }

    /** In protobuf each element has a type of its own. */
    private static List<@Nullable Object> elements(List<?> elements, ColumnMetaData.@Nullable Rep type, int number) {
        List<@Nullable Object> values = new ArrayList<>(elements.size());
        for (Object element : elements) {
            Object value = element instanceof TypedValue typed ? typed.value : element;
            values.add(scalar(Objects.requireNonNullElse(type, ColumnMetaData.Rep.OBJECT), value, number).value());
        }
        return values;
    }

    /** A time is what the client's clock shows. As text, it is read in the query's time zone. */
    private static SqlParameter scalar(ColumnMetaData.Rep type, @Nullable Object value, int number) {
        return switch (value) {
            case null -> new SqlParameter("NULL", null);
            case Number days when type == ColumnMetaData.Rep.JAVA_SQL_DATE ->
                    new SqlParameter("DATE", LocalDate.ofEpochDay(days.intValue()).toString());
            case Number millis when type == ColumnMetaData.Rep.JAVA_SQL_TIMESTAMP
                    || type == ColumnMetaData.Rep.JAVA_UTIL_DATE -> new SqlParameter("TIMESTAMP",
                    LocalDateTime.ofInstant(Instant.ofEpochMilli(millis.longValue()), ZoneOffset.UTC).toString());
            case Object _ when type == ColumnMetaData.Rep.JAVA_SQL_TIME || type == ColumnMetaData.Rep.BYTE_STRING ->
                    throw RowanException.invalid("Parameter [%d] has the unsupported type [%s]", number, type);
            // Widened, it equals the stored float that it stands for.
            case Float real -> new SqlParameter("DOUBLE", real.doubleValue());
            case Double real -> new SqlParameter("DOUBLE", real);
            case Character character -> new SqlParameter("VARCHAR", character.toString());
            default -> new SqlParameter("ANY", value);
        };
    }
}
