package dev.rowan.planner.sql;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Longs;
import dev.rowan.engine.error.RowanException;
import dev.rowan.planner.sql.type.SqlType;
import dev.rowan.planner.sql.type.SqlValue;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The value of one {@code ?}, as a request gives it.
 *
 * @param type an SQL type's name
 * @param value as JSON gave it: text, a number, a boolean or a list
 */
public record SqlParameter(String type, @Nullable Object value) {
    SqlValue toValue(int number) {
        SqlType sqlType = switch (type.toUpperCase(Locale.ROOT)) {
            case "CHAR", "VARCHAR", "LONGVARCHAR", "NCHAR", "NVARCHAR", "LONGNVARCHAR" -> SqlType.VARCHAR;
            case "TINYINT", "SMALLINT", "INTEGER", "BIGINT" -> SqlType.BIGINT;
            case "FLOAT", "REAL", "DOUBLE", "DECIMAL", "NUMERIC" -> SqlType.DOUBLE;
            case "BOOLEAN", "BIT" -> SqlType.BOOLEAN;
            case "TIMESTAMP" -> SqlType.TIMESTAMP;
            case "DATE" -> SqlType.DATE;
            case "ARRAY" -> SqlType.NULL.toArray();
            case "NULL", "OTHER", "ANY" -> SqlType.NULL;
            default -> throw RowanException.invalid("Parameter [%d] has the unknown type [%s]", number, type);
        };
        if (value == null) {
            return new SqlValue(sqlType, null);
        }
        return convert(sqlType, value)
                .orElseThrow(() -> RowanException.invalid("Parameter [%d] is no %s: [%s]", number, type, value));
    }

    private static Optional<SqlValue> convert(SqlType type, Object value) {
        if (value instanceof List<?> elements) {
            return type.array() && elements.stream().noneMatch(item -> item instanceof List || item instanceof Map)
                    ? SqlValue.arrayOf(elements.stream().map(SqlParameter::infer).toList())
                    : Optional.empty();
        }
        if (type.array() || value instanceof Map) {
            return Optional.empty();
        }
        String text = value.toString();
        Object converted = switch (type.name()) {
            case BIGINT -> value instanceof Double real && real == real.longValue()
                    ? Long.valueOf(real.longValue())
                    : Longs.tryParse(text);
            case DOUBLE -> Doubles.tryParse(text);
            case BOOLEAN -> Map.of("true", 1L, "1", 1L, "false", 0L, "0", 0L).get(text.toLowerCase(Locale.ROOT));
            case TIMESTAMP, DATE -> value instanceof Number millis ? (Object) millis.longValue() : text;
            default -> text;
        };
        return Optional.ofNullable(converted)
                .map(boxed -> type.equals(SqlType.NULL) ? infer(value) : new SqlValue(type, boxed));
    }

    private static SqlValue infer(@Nullable Object value) {
        return switch (value) {
            case null -> new SqlValue(SqlType.NULL, null);
            case Number number -> SqlValue.ofNumber(number.toString());
            case Boolean flag -> new SqlValue(SqlType.BOOLEAN, flag ? 1L : 0L);
            default -> new SqlValue(SqlType.VARCHAR, value.toString());
        };
    }
}
