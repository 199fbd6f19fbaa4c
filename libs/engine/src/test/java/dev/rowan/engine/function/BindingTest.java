package dev.rowan.engine.function;

import static dev.rowan.engine.function.Calls.call;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.time.TimeBuckets;
import dev.rowan.engine.time.Granularity;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class BindingTest {
    private static final Expr WHOLE = new Expr.Column(0, DataType.LONG);
    private static final Expr TEXT = new Expr.Column(1, DataType.STRING);
    private static final Expr FLOAT = new Expr.Column(2, DataType.FLOAT);
    private static final long DAY = 86_400_000;

    @Test
    void aLiteralGoesOnTheRightInTheColumnsType() {
        Expr atLeastThree = new Expr.Call(">=", List.of(WHOLE, Expr.of(3L)), DataType.LONG);

        assertThat(call("<", 2.5, WHOLE)).isEqualTo(atLeastThree);
        assertThat(call(">=", WHOLE, "3")).isEqualTo(atLeastThree);
        assertThat(call(">", Functions.cast(WHOLE, DataType.DOUBLE), 2.5)).isEqualTo(atLeastThree);
        assertThat(call("!", call("<", WHOLE, 3))).isEqualTo(atLeastThree);
        assertThat(((Expr.Call) call("==", FLOAT, 0.1)).arguments())
                .containsExactly(FLOAT, new Expr.Literal((double) 0.1f, DataType.FLOAT));
    }

    @Test
    void aConditionOnATimeBucketBecomesARangeOfTime() {
        Expr day = call("timestamp_floor", WHOLE, "P1D");

        assertThat(call("==", day, DAY).conjuncts()).containsExactly(call(">=", WHOLE, DAY), call("<", WHOLE, 2 * DAY));
        assertThat(call("<=", day, DAY)).isEqualTo(call("<", WHOLE, 2 * DAY));
        assertThat(call(">=", day, DAY + 1)).isEqualTo(call(">=", WHOLE, 2 * DAY));
        assertThat(call("<", day, DAY)).isEqualTo(call("<", WHOLE, DAY));
    }

    @Test
    void differentSpellingsOfOneCallAreEqual() {
        assertThat(call("timestamp_floor", WHOLE, "p1d", null, null))
                .isEqualTo(TimeBuckets.floor(WHOLE, Granularity.DAY));
        assertThat(call("||", call("==", TEXT, "b"), call("||", call("like", TEXT, "a"), call("==", "c", TEXT))))
                .isEqualTo(call("in", TEXT, List.of("c", "a", "b", "a")));
        assertThat(call("&&", call("!=", WHOLE, 1), call("!=", WHOLE, 2)))
                .isEqualTo(call("!", call("in", WHOLE, List.of(1L, 2.0, 2.5))));
        assertThat(call("nvl", TEXT, "x")).isEqualTo(call("coalesce", null, TEXT, "x", TEXT));
    }

    @Test
    void aHundredThousandEqualitiesBecomeOneSet() {
        Expr any = Functions.or(LongStream.range(0, 100_000).mapToObj(i -> call("==", WHOLE, i * 1_000_003)).toList());
        Batch batch = Calls.column(DataType.LONG, Arrays.asList(1_000_003L, 5L, null));

        assertThat(((Expr.Call) any).function()).isEqualTo("in");
        assertThat(Calls.evaluate(any, batch)).containsExactly(1L, 0L, null);
    }

    @Test
    void aConstantThatFailsDoesSoOnlyForRowsThatNeedIt() {
        Expr guarded = call("if", call(">", WHOLE, 5), call("/", 1, 0), 7);

        assertThat(Calls.evaluate(guarded, Calls.column(DataType.LONG, List.of(1L)))).containsExactly(7L);
        assertThatThrownBy(() -> Calls.evaluate(guarded, Calls.column(DataType.LONG, List.of(6L))))
                .hasMessageContaining("Division by zero");
    }

    @Test
    void nestingHasAStatedLimit() {
        Expr sum = WHOLE;
        for (int depth = 0; depth < Functions.MAX_DEPTH; depth++) {
            sum = call("+", sum, 1);
        }
        Expr deepest = sum;

        assertThat(Set.of(deepest)).contains(Functions.simplify(deepest));
        assertThat(Calls.evaluate(deepest, Calls.column(DataType.LONG, List.of(0L)))).containsExactly(400L);
        assertThatThrownBy(() -> call("+", deepest, 1)).hasMessageContaining("more than 400 levels");
    }

    @Test
    void anExpressionThatDoublesAtEachLevelIsRefused() {
        assertThatThrownBy(() -> {
            Expr doubled = WHOLE;
            for (int level = 0; level < 64; level++) {
                doubled = call("+", doubled, doubled);
            }
        }).hasMessageContaining("more than 1000000 terms");
    }

    @Test
    void badCallsAreRefusedBeforeAnyRowIsRead() {
        assertThatThrownBy(() -> call("nope", WHOLE)).hasMessage("Unknown function [nope]");
        assertThatThrownBy(() -> call("strlen", TEXT, TEXT)).hasMessageContaining("takes 1 argument(s), not 2");
        assertThatThrownBy(() -> call("timestamp_floor", WHOLE, "P1D", null, "Mars/Base")).hasMessageContaining("Mars");
        assertThatThrownBy(() -> call("regexp_like", TEXT, "(")).hasMessageContaining("Invalid regular expression");
    }
}
