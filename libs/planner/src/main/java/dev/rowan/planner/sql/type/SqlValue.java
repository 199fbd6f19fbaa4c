package dev.rowan.planner.sql.type;

import com.google.common.primitives.Longs;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A parameter, or a literal that was lifted out of a statement's text.
 *
 * @param value a boxed engine value, except that a time may be text, to be read in the query's time zone
 */
public record SqlValue(SqlType type, @Nullable Object value) {
    /** Reads an SQL number. One with a fraction or an exponent, or too large for a long, is a double. */
    public static SqlValue ofNumber(String text) {
        Long whole = Longs.tryParse(text);
        return whole != null
                ? new SqlValue(SqlType.BIGINT, whole)
                : new SqlValue(SqlType.DOUBLE, Double.parseDouble(text));
    }

    /** The values as one array, if one type holds them all exactly. */
    public static Optional<SqlValue> arrayOf(List<SqlValue> elements) {
        SqlType type = SqlType.NULL;
        for (SqlValue element : elements) {
            if (type.equals(SqlType.NULL) || (type.equals(SqlType.BIGINT) && element.type.equals(SqlType.DOUBLE))) {
                type = element.type;
            }
        }
        List<@Nullable Object> values = new ArrayList<>(elements.size());
        for (SqlValue element : elements) {
            if (element.value == null || element.type.equals(type)) {
                values.add(element.value);
            } else if (type.equals(SqlType.DOUBLE)
                    && element.value instanceof Long whole
                    && whole == (long) whole.doubleValue()) {
                values.add(whole.doubleValue());
            } else {
                return Optional.empty();
            }
        }
        return type.array() ? Optional.empty() : Optional.of(new SqlValue(type.toArray(), values));
    }
}
