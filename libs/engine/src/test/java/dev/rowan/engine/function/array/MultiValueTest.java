package dev.rowan.engine.function.array;

import static dev.rowan.engine.function.array.OneRow.call;
import static dev.rowan.engine.function.array.OneRow.list;
import static dev.rowan.engine.function.array.OneRow.multiValue;
import static dev.rowan.engine.function.array.OneRow.result;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.type.DataType;
import org.junit.jupiter.api.Test;

class MultiValueTest {
    private final OneRow row = new OneRow();
    private final Expr tags = row.column(multiValue("red", "green"));
    private final Expr sizes = row.column(multiValue("1", "2"));
    private final Expr none = row.column(multiValue());

    @Test
    void aPredicateHoldsIfAnyValueMeetsIt() {
        assertThat(row.evaluate(call("==", tags, "green"))).isEqualTo(1L);
        assertThat(row.evaluate(call("==", tags, "blue"))).isEqualTo(0L);
        assertThat(row.evaluate(call("like", tags, "r%"))).isEqualTo(1L);
        assertThat(row.evaluate(call("&&", call("==", tags, "red"), call("==", tags, "green")))).isEqualTo(1L);
        assertThat(row.evaluate(call("==", sizes, row.column(2L)))).isEqualTo(1L);
    }

    @Test
    void notEqualMeansThatNoValueIsEqual() {
        assertThat(row.evaluate(call("!=", tags, "red"))).isEqualTo(0L);
        assertThat(row.evaluate(call("!=", tags, "blue"))).isEqualTo(1L);
        assertThat(row.evaluate(call("!=", row.column(multiValue("red", null)), "blue"))).isNull();
    }

    @Test
    void aRowWithoutValuesCountsAsNull() {
        assertThat(row.evaluate(call("isnull", none))).isEqualTo(1L);
        assertThat(row.evaluate(call("==", none, "red"))).isNull();
        assertThat(row.evaluate(call("upper", none))).isNull();
        assertThat(row.evaluate(call("coalesce", none, "other"))).isEqualTo(list("other"));
    }

    @Test
    void oneColumnGivesOneValueAtATimeAndTwoGiveEveryPair() {
        assertThat(row.evaluate(call("concat", tags, call("upper", tags)))).isEqualTo(list("redRED", "greenGREEN"));
        assertThat(row.evaluate(call("concat", tags, sizes))).isEqualTo(list("red1", "red2", "green1", "green2"));
    }

    @Test
    void numbersKeepTheirTypeWithinAnExpression() {
        assertThat(row.evaluate(call("*", call("strlen", tags), 3L))).isEqualTo(list("9", "15"));
        assertThat(row.evaluate(call(">", Functions.cast(call("strlen", tags), DataType.LONG), 4L))).isEqualTo(1L);
    }

    @Test
    void aChoiceOfTextRelabelsEachValueAndAChoiceOfNumbersIsMadeOnce() {
        Expr isRed = call("==", tags, "red");

        assertThat(row.evaluate(call("case_searched", isRed, "warm", tags))).isEqualTo(list("warm", "green"));
        assertThat(row.evaluate(call("case_searched", call("!", isRed), "y", "n"))).isEqualTo(list("n", "y"));
        assertThat(row.evaluate(call("case_searched", isRed, 1L, 0L))).isEqualTo(1L);
        assertThat(row.evaluate(call("case_searched", call("mv_contains", tags, "red"), "y", "n"))).isEqualTo("y");
    }

    @Test
    void filtersKeepSomeValuesAndGiveNullForNone() {
        Expr colours = multiValue("red", "green", "grey");

        assertThat(result("mv_filter_only", colours, list("grey", "red"))).isEqualTo(list("red", "grey"));
        assertThat(result("mv_filter_none", colours, list("grey", "red"))).isEqualTo(list("green"));
        assertThat(result("mv_filter_only", colours, list("blue"))).isNull();
        assertThat(result("mv_filter_regex", colours, "gre.|r")).isEqualTo(list("grey"));
        assertThat(result("mv_filter_prefix", colours, "re")).isEqualTo(list("red"));
    }

    @Test
    void searchesSeeTheWholeRow() {
        assertThat(result("mv_contains", multiValue("a", "b"), list("b", "a"))).isEqualTo(1L);
        assertThat(result("mv_contains", multiValue(), "a")).isEqualTo(0L);
        assertThat(result("mv_overlap", multiValue(), list("a", null))).isEqualTo(1L);
        assertThat(result("array_length", multiValue("a", "b"))).isEqualTo(2L);
        assertThat(result("mv_to_array", multiValue())).isNull();
    }
}
