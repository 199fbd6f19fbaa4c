package dev.rowan.engine.function.array;

import static dev.rowan.engine.function.array.OneRow.call;
import static dev.rowan.engine.function.array.OneRow.list;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.testing.TestRows;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Vector;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LambdasTest {
    private final OneRow row = new OneRow();

    private static Expr apply(String function, Function<List<Expr.Variable>, Expr> body, Expr... arguments) {
        return Lambdas.call(function, List.of("x", "y", "z").subList(0, arguments.length), body, List.of(arguments));
    }

    @Test
    void aBodySeesTheElementAndTheRow() {
        Expr step = row.column(10L);
        Expr mapped = apply("map", x -> call("+", x.getFirst(), step), row.column(list(1L, null, 3L)));

        assertThat(row.evaluate(mapped)).isEqualTo(list(11L, null, 13L));
    }

    @Test
    void anInnerLambdaSeesOuterParametersUnlessItHidesThem() {
        Expr numbers = row.column(list(1L, 2L));
        Expr seeing = apply("map", outer -> Lambdas.call("map", List.of("inner"),
                inner -> call("*", inner.getFirst(), outer.getFirst()), List.of(numbers)), numbers);
        Expr hiding = apply("map", _ -> apply("map", List::getFirst, numbers), numbers);

        assertThat(row.evaluate(seeing)).isEqualTo(list(list(1L, 2L), list(2L, 4L)));
        assertThat(row.evaluate(hiding)).isEqualTo(list(list(1L, 2L), list(1L, 2L)));
    }

    @Test
    void theLastListOfACartesianProductVariesFastest() {
        Expr pairs = apply("cartesian_map", pair -> call("concat", pair.get(0), pair.get(1)),
                row.column(list("a", "b")), row.column(list("c", "d", "e")));

        assertThat(row.evaluate(pairs)).isEqualTo(list("ac", "ad", "ae", "bc", "bd", "be"));
    }

    @Test
    void aNullElementMatchesNoCondition() {
        Expr numbers = row.column(list(1L, null, 7L));

        assertThat(row.evaluate(apply("filter", x -> call(">", x.getFirst(), 5L), numbers))).isEqualTo(list(7L));
        assertThat(row.evaluate(apply("filter", x -> call(">", x.getFirst(), 9L), numbers))).isNull();
        assertThat(row.evaluate(apply("any", x -> call(">", x.getFirst(), 9L), numbers))).isEqualTo(0L);
        assertThat(row.evaluate(apply("all", x -> call(">", x.getFirst(), 0L), numbers))).isEqualTo(0L);
        assertThat(row.evaluate(apply("all", x -> call("isdistinctfrom", x.getFirst(), 0L), numbers))).isEqualTo(1L);
    }

    @Test
    void aFoldWidensItsAccumulator() {
        Expr sum = apply("fold", x -> call("+", x.get(0), x.get(1)), row.column(list(1.5, 2.0)), Expr.of(0L));
        Expr products = apply("cartesian_fold", x -> call("+", x.get(2), call("*", x.get(0), x.get(1))),
                row.column(list(1L, 2L)), row.column(list(10L, 100L)), Expr.of(0L));

        assertThat(row.evaluate(sum)).isEqualTo(3.5);
        assertThat(row.evaluate(products)).isEqualTo(330L);
    }

    @Test
    void rowsOfEveryLengthAreFoldedInOrder() {
        DataType strings = DataType.arrayOf(DataType.STRING);
        List<List<Object>> rows = Stream.of(list("a", "b", "c"), null, list(), list("d"), list("e", "f"))
                .map(letters -> list((Object) letters))
                .toList();
        Expr joined = apply("fold", x -> call("concat", x.get(1), x.get(0)), new Expr.Column(0, strings), Expr.of(">"));

        Vector results = Functions.evaluator(joined).evaluate(TestRows.batch(List.of(strings), rows));

        assertThat(IntStream.range(0, 5).mapToObj(results::get)).containsExactly(">abc", null, ">", ">d", ">ef");
    }

    @Test
    void anAccumulatorThatNeverSettlesIsRefused() {
        assertThatThrownBy(() -> apply("fold", x -> call("array", x.get(1)), row.column(list(1L)), Expr.of(0L)))
                .hasMessageContaining("must keep one type");
    }
}
