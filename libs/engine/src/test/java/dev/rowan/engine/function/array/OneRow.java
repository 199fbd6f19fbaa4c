package dev.rowan.engine.function.array;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.testing.TestRows;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.JsonValues;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Binds and evaluates calls on the columns of one row, which sits among null rows and copies of itself. */
public final class OneRow {
    private final List<DataType> types = new ArrayList<>();
    private final List<Object> values = new ArrayList<>();

    public static List<Object> list(Object... elements) {
        return Arrays.asList(elements);
    }

    public static Expr.Literal multiValue(Object... values) {
        return new Expr.Literal(values.length == 0 ? null : list(values), DataType.MULTI_STRING);
    }

    public static Expr.Literal json(String text) {
        return new Expr.Literal(JsonValues.parse(text), DataType.JSON);
    }

    /** An expression as it is, or a literal of the type that a boxed value suggests. */
    public static Expr literal(Object value) {
        return value instanceof Expr expression ? expression : new Expr.Literal(value, typeOf(value));
    }

    private static DataType typeOf(Object value) {
        return switch (value) {
            case Long _ -> DataType.LONG;
            case Double _ -> DataType.DOUBLE;
            case List<?> elements ->
                DataType.arrayOf(typeOf(
                        elements.stream().filter(Objects::nonNull).findFirst().orElse(null)));
            case null, default -> DataType.STRING;
        };
    }

    public static Expr call(String function, Object... arguments) {
        return Functions.call(
                function, Stream.of(arguments).map(OneRow::literal).toList());
    }

    /** The result of a call, which must be the same however many of its first arguments are columns. */
    public static Object result(String function, Object... arguments) {
        Object expected = new OneRow().evaluate(call(function, arguments));
        for (int columns = 1; columns <= arguments.length; columns++) {
            OneRow row = new OneRow();
            Object[] mixed = Arrays.copyOf(arguments, arguments.length, Object[].class);
            for (int i = 0; i < columns; i++) {
                mixed[i] = row.column(arguments[i]);
            }
            assertThat(row.evaluate(call(function, mixed)))
                    .as("with %d columns", columns)
                    .isEqualTo(expected);
        }
        return expected;
    }

    public Expr column(Object value) {
        Expr.Literal literal = (Expr.Literal) literal(value);
        types.add(literal.type());
        values.add(literal.value());
        return new Expr.Column(types.size() - 1, literal.type());
    }

    public Object evaluate(Expr expression) {
        assertThat(Functions.simplify(expression).type()).isEqualTo(expression.type());
        Batch rows = TestRows.batch(types, List.of(values, Collections.nCopies(types.size(), null), values));
        Batch batch = rows.slice(0, 3, new Scratch());
        Vector results = Functions.evaluator(expression).evaluate(batch);
        assertThat(results.get(2)).isEqualTo(results.get(0));
        if (Functions.isPredicate(expression)) {
            int[] positions = new int[3 + Selector.SLACK];
            int count = Functions.selector(expression).select(batch, positions);
            assertThat(Arrays.copyOf(positions, count))
                    .containsExactly(IntStream.range(0, 3)
                            .filter(row -> Objects.equals(results.get(row), 1L))
                            .toArray());
        }
        return results.get(0);
    }
}
