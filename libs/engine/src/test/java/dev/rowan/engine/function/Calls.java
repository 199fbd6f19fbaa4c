package dev.rowan.engine.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.assertj.core.api.ObjectAssert;

/** Short ways to build and run calls. Plain Java values stand for literals. */
public final class Calls {
    private Calls() {}

    public static Expr call(String function, Object... arguments) {
        return Functions.call(function, Arrays.stream(arguments).map(Calls::expr).toList());
    }

    public static Expr expr(Object value) {
        return switch (value) {
            case null -> Expr.nullOf(DataType.STRING);
            case Expr expression -> expression;
            case Double real -> Expr.of(real.doubleValue());
            case Number whole -> Expr.of(whole.longValue());
            case List<?> list -> new Expr.Literal(list, DataType.arrayOf(DataType.JSON));
            case Map<?, ?> map -> new Expr.Literal(map, DataType.JSON);
            default -> Expr.of((String) value);
        };
    }

    /** The result with the first argument in a column, which must also be what folding all literals gives. */
    public static ObjectAssert<Object> assertCall(String function, Object... arguments) {
        Object result = onColumn(function, arguments);
        assertThat(call(function, arguments)).isInstanceOfSatisfying(
                Expr.Literal.class, folded -> assertThat(folded.value()).isEqualTo(result));
        return assertThat(result).as("%s%s", function, Arrays.toString(arguments));
    }

    public static void assertRefused(String message, String function, Object... arguments) {
        assertThatThrownBy(() -> onColumn(function, arguments))
                .isInstanceOf(RowanException.class)
                .hasMessageContaining(message);
    }

    private static Object onColumn(String function, Object... arguments) {
        Expr.Literal first = (Expr.Literal) expr(arguments[0]);
        Object[] withColumn = Arrays.copyOf(arguments, arguments.length, Object[].class);
        withColumn[0] = new Expr.Column(0, first.type());
        return evaluate(call(function, withColumn), column(first.type(), Arrays.asList(first.value()))).getFirst();
    }

    public static Batch column(DataType type, List<?> values) {
        return Batch.of(List.of(Vector.of(type, values)), values.size(), Scratch.HEAP);
    }

    public static List<Object> evaluate(Expr expression, Batch batch) {
        return values(Functions.evaluator(expression).evaluate(batch));
    }

    public static List<Object> values(Vector vector) {
        if (vector instanceof LongVector longs) {
            LongStream values = Arrays.stream(longs.values(), 0, longs.size());
            assertThat(values.filter(value -> value < longs.min() || value > longs.max()))
                    .as("values beyond the vector's bounds")
                    .isEmpty();
        }
        return IntStream.range(0, vector.size()).mapToObj(vector::get).toList();
    }

    public static List<Integer> select(Selector selector, Batch batch) {
        int[] positions = new int[batch.size() + Selector.SLACK];
        return Arrays.stream(positions, 0, selector.select(batch, positions)).boxed().toList();
    }
}
