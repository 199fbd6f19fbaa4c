package dev.rowan.engine.type;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.errorprone.annotations.Immutable;
import dev.rowan.engine.error.RowanException;
import java.util.Locale;

/**
 * The type of a column or expression. Booleans (0 or 1) and timestamps (epoch milliseconds) are {@link #LONG}.
 *
 * @param parameter the element type's name for an array, the family's name for a sketch, otherwise empty
 */
@Immutable
public record DataType(Kind kind, String parameter) {
    /** Each kind names the vector that carries it and the Java class of one boxed value. */
    public enum Kind {
        /** {@code LongVector}; {@link Long}. */
        LONG,
        /** {@code DoubleVector} whose values are all exact floats; {@link Double}. */
        FLOAT,
        /** {@code DoubleVector}; {@link Double}. */
        DOUBLE,
        /** {@code StringVector}; {@link String}. */
        STRING,
        /** Druid's multi-value string: {@code ArrayVector} of strings; a {@link List}. No values is null. */
        MULTI_STRING,
        /** {@code ArrayVector}; a {@link List}. */
        ARRAY,
        /** {@code ObjectVector}; a {@link Map}, {@link List}, String, Long, Double or Boolean. */
        JSON,
        /** {@code ObjectVector}; the sketch's serialized {@code byte[]}. */
        SKETCH
    }

    public static final DataType LONG = new DataType(Kind.LONG, "");
    public static final DataType FLOAT = new DataType(Kind.FLOAT, "");
    public static final DataType DOUBLE = new DataType(Kind.DOUBLE, "");
    public static final DataType STRING = new DataType(Kind.STRING, "");
    public static final DataType MULTI_STRING = new DataType(Kind.MULTI_STRING, "");
    public static final DataType JSON = new DataType(Kind.JSON, "");

    private static final String ARRAY_PREFIX = "ARRAY<";
    private static final String COMPLEX_PREFIX = "COMPLEX<";

    public static DataType arrayOf(DataType element) {
        return new DataType(Kind.ARRAY, element.toString());
    }

    public static DataType sketch(String family) {
        return new DataType(Kind.SKETCH, family);
    }

    /** Reads what {@link #toString} writes, which includes all of Druid's type names. */
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static DataType parse(String name) {
        String upper = name.toUpperCase(Locale.ROOT);
        return switch (upper) {
            case "LONG" -> LONG;
            case "FLOAT" -> FLOAT;
            case "DOUBLE" -> DOUBLE;
            case "STRING" -> STRING;
            case "MULTI_STRING" -> MULTI_STRING;
            case "COMPLEX<JSON>" -> JSON;
            case "LONG_ARRAY", "DOUBLE_ARRAY", "STRING_ARRAY" -> arrayOf(parse(upper.replace("_ARRAY", "")));
            default -> {
                if (upper.startsWith(ARRAY_PREFIX) && name.endsWith(">")) {
                    yield arrayOf(parse(name.substring(ARRAY_PREFIX.length(), name.length() - 1)));
                }
                if (upper.startsWith(COMPLEX_PREFIX) && name.endsWith(">")) {
                    yield sketch(name.substring(COMPLEX_PREFIX.length(), name.length() - 1));
                }
                throw RowanException.invalid("Unknown type [%s]", name);
            }
        };
    }

    /** The narrowest type that holds the values of both: how a column whose type differs between loads is read. */
    public static DataType wider(DataType first, DataType second) {
        if (first.equals(second)) {
            return first;
        }
        if (first.kind == Kind.SKETCH || second.kind == Kind.SKETCH) {
            throw RowanException.invalid("No type holds both %s and %s", first, second);
        }
        if (first.kind == Kind.JSON || second.kind == Kind.JSON) {
            return JSON;
        }
        if (first.kind == Kind.ARRAY || second.kind == Kind.ARRAY) {
            return arrayOf(wider(first.elementOrSelf(), second.elementOrSelf()));
        }
        if (first.kind == Kind.MULTI_STRING || second.kind == Kind.MULTI_STRING) {
            return MULTI_STRING;
        }
        return first.isNumeric() && second.isNumeric() ? DOUBLE : STRING;
    }

    public boolean isNumeric() {
        return kind == Kind.LONG || isFloatingPoint();
    }

    public boolean isFloatingPoint() {
        return kind == Kind.FLOAT || kind == Kind.DOUBLE;
    }

    /** Whether a value is a list: an array or a multi-value string. */
    public boolean hasElements() {
        return kind == Kind.ARRAY || kind == Kind.MULTI_STRING;
    }

    /** The type of the elements where there are any, or else this type. */
    public DataType elementOrSelf() {
        if (kind == Kind.ARRAY) {
            return parse(parameter);
        }
        return kind == Kind.MULTI_STRING ? STRING : this;
    }

    /** The name that Druid's API shows, in which a multi-value string is a plain {@code STRING}. */
    public String druidName() {
        return kind == Kind.MULTI_STRING ? "STRING" : toString();
    }

    @JsonValue
    @Override
    public String toString() {
        return switch (kind) {
            case LONG, FLOAT, DOUBLE, STRING, MULTI_STRING -> kind.name();
            case ARRAY -> ARRAY_PREFIX + parameter + ">";
            case JSON -> COMPLEX_PREFIX + "json>";
            case SKETCH -> COMPLEX_PREFIX + parameter + ">";
        };
    }
}
