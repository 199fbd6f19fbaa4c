package dev.rowan.engine.aggregate.collect;

import static dev.rowan.engine.aggregate.collect.Aggregating.column;
import static dev.rowan.engine.aggregate.collect.Aggregating.result;
import static dev.rowan.engine.testing.TestRows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.type.DataType;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class CollectingTest {
    private static final List<DataType> TYPES = List.of(DataType.STRING, DataType.LONG);
    private static final Expr WORD = new Expr.Column(0, DataType.STRING);
    private static final Expr NUMBER = new Expr.Column(1, DataType.LONG);
    private static final List<List<Object>> ROWS =
            List.of(row("b", 1L), row(null, 4L), row("é", null), row("a", 1L), row("", 10L));

    @Test
    void valuesFollowTheirKeysAndThenThemselves() {
        AggregateCall descending = Aggregates.call("array_agg", WORD, NUMBER, Expr.Literal.TRUE, Expr.Literal.FALSE);

        assertThat(result(descending, TYPES, ROWS)).isEqualTo(row("", null, "a", "b", "é"));
        assertThat(result(Aggregates.call("array_agg", NUMBER), TYPES, ROWS)).isEqualTo(row(null, 1L, 1L, 4L, 10L));
        assertThat(result(descending, TYPES, List.of())).isNull();
    }

    @Test
    void joinedTextLeavesNullsOut() {
        AggregateCall joined = Aggregates.call("string_agg", WORD, Expr.of("|"));

        assertThat(result(joined, TYPES, ROWS)).isEqualTo("|a|b|é");
        assertThat(result(joined, TYPES, List.of(row(null, 1L)))).isNull();
    }

    @Test
    void joinedTextHasALimit() {
        AggregateCall joined = Aggregates.call("string_agg", WORD, Expr.of("-".repeat(1 << 20)));

        assertThatThrownBy(() -> result(joined, TYPES, Collections.nCopies(100, row("a", 1L))))
                .hasMessageContaining("limit of 64 MiB");
    }

    @Test
    void arraysAreConcatenated() {
        DataType longs = DataType.arrayOf(DataType.LONG);
        AggregateCall call = Aggregates.call("array_concat_agg", new Expr.Column(0, longs));

        assertThat(result(call, List.of(longs), column(row(row(3L, null), null, row(), row(1L, 2L)))))
                .isEqualTo(row(1L, 2L, 3L, null));
    }

    @Test
    void anExactQuantileInterpolates() {
        assertThat(result(Aggregates.call("quantile", NUMBER, Expr.of(0.5)), TYPES, ROWS)).isEqualTo(2.5);
        assertThat(result(Aggregates.call("quantile", NUMBER, Expr.of(1L)), TYPES, ROWS)).isEqualTo(10.0);
        assertThat(result(Aggregates.call("quantile", NUMBER, Expr.of(0.5)), TYPES, List.of())).isNull();
        assertThatThrownBy(() -> Aggregates.call("quantile", NUMBER, Expr.of(1.5))).hasMessageContaining("from 0 to 1");
    }

    @Test
    void anExpressionFoldsRowsAndCombinesParts() {
        Function<List<Expr>, Expr> addSquare = values -> Functions.call("+", values.get(0),
                Functions.call("coalesce", Functions.call("*", values.get(1), values.get(1)), Expr.of(0L)));
        Function<Boolean, AggregateCall> squares = nullable -> FoldAggregate.call(
                List.of(NUMBER), Expr.of(0L), Expr.of(0L), nullable, addSquare, values -> Functions.call("+", values));

        assertThat(result(squares.apply(true), TYPES, ROWS)).isEqualTo(118L);
        assertThat(result(squares.apply(true), TYPES, List.of())).isNull();
        assertThat(result(squares.apply(false), TYPES, List.of())).isEqualTo(0L);
    }
}
