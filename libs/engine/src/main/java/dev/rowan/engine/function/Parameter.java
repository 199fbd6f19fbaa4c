package dev.rowan.engine.function;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.type.DataType;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a function takes in one position. The argument is cast to {@code type} and then read, once for a literal, so
 * that a bad pattern or zone is refused before any row is seen.
 *
 * @param type null for any type
 * @param fallback stands in for a missing argument; null if the argument is required
 * @param nullFallsBack whether the fallback also stands in for null
 */
public record Parameter<T>(
        @Nullable DataType type, Function<Object, T> reader, @Nullable Object fallback, boolean nullFallsBack) {
    public static final Parameter<Object> ANY = new Parameter<>(null, value -> value, null, false);
    public static final Parameter<String> TEXT = of(DataType.STRING, String.class::cast);
    public static final Parameter<Long> WHOLE = of(DataType.LONG, Long.class::cast);
    public static final Parameter<Double> REAL = of(DataType.DOUBLE, Double.class::cast);
    /** A count or position. Beyond the range of an int, it is the nearest int. */
    public static final Parameter<Integer> COUNT =
            WHOLE.map(value -> Math.clamp(value, Integer.MIN_VALUE + 1, Integer.MAX_VALUE));

    public static <T> Parameter<T> of(DataType type, Function<Object, T> reader) {
        return new Parameter<>(type, reader, null, false);
    }

    public <R> Parameter<R> map(Function<T, R> next) {
        return new Parameter<>(type, reader.andThen(next), fallback, nullFallsBack);
    }

    /** May be left out. The value is boxed as a literal's is. */
    public Parameter<T> optional(Object value) {
        return new Parameter<>(type, reader, value, false);
    }

    /** May be left out or null. */
    public Parameter<T> nullable(Object value) {
        return new Parameter<>(type, reader, value, true);
    }

    /** Reads an argument that is known to be a literal, and not to be null unless that falls back. */
    public T read(Expr literal) {
        return reader.apply(Objects.requireNonNullElse(((Expr.Literal) literal).value(), fallback));
    }

    public Expr bind(Arguments arguments, int index) {
        if (index >= arguments.size() || (nullFallsBack && arguments.isAbsent(index))) {
            return new Expr.Literal(fallback, Objects.requireNonNull(type));
        }
        Expr argument = type == null ? arguments.get(index) : arguments.as(index, type);
        if (argument instanceof Expr.Literal literal && literal.value() != null) {
            read(literal);
        }
        return argument;
    }

    /** A reader for one worker, which does not read the same value twice running. */
    public Function<@Nullable Object, @Nullable Object> newReader() {
        return new Function<>() {
            private @Nullable Object last;
            private @Nullable Object result;

            @Override
            public @Nullable Object apply(@Nullable Object given) {
                Object value = given == null && nullFallsBack ? fallback : given;
                if (!Objects.equals(value, last)) {
                    result = value == null ? null : reader.apply(value);
                    last = value;
                }
                return result;
            }
        };
    }
}
