package dev.rowan.engine.function.array;

import static dev.rowan.engine.function.array.OneRow.call;
import static dev.rowan.engine.function.array.OneRow.json;
import static dev.rowan.engine.function.array.OneRow.list;
import static dev.rowan.engine.function.array.OneRow.multiValue;
import static dev.rowan.engine.function.array.OneRow.result;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.type.DataType;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ArrayFunctionsTest {
    private static final DataType LONGS = DataType.arrayOf(DataType.LONG);
    private static final Expr NO_ARRAY = Expr.nullOf(LONGS);
    private static final Expr EMPTY = new Expr.Literal(List.of(), LONGS);
    private static final Expr NO_LONG = Expr.nullOf(DataType.LONG);

    @Test
    void anArrayTakesTheTypeThatHoldsAllItsElements() {
        assertThat(result("array", 1L, 2.5)).isEqualTo(list(1.0, 2.5));
        assertThat(result("array", 1L, "a")).isEqualTo(list("1", "a"));
        assertThat(result("array", NO_LONG, 1L)).isEqualTo(list(null, 1L));
        assertThat(result("array", list(1L), NO_ARRAY, list(2L, 3L))).isEqualTo(list(list(1L), null, list(2L, 3L)));
    }

    @Test
    void anIndexOutsideTheArrayGivesNull() {
        assertThat(result("array_offset", list(4L, 5L), 1L)).isEqualTo(5L);
        assertThat(result("array_ordinal", list("a", "b"), 1L)).isEqualTo("a");
        assertThat(result("array_ordinal", list(0.5), 0L)).isNull();
        assertThat(result("array_ordinal", list(0.5), Long.MIN_VALUE)).isNull();
        assertThat(result("array_offset", EMPTY, 0L)).isNull();
        assertThat(result("array_length", EMPTY)).isEqualTo(0L);
        assertThat(result("array_length", NO_ARRAY)).isNull();
        assertThat(result("array_length", "a")).isEqualTo(1L);
    }

    @Test
    void aSliceIsPaddedWithNullsUpToALimit() {
        assertThat(result("array_slice", list(1L, 2L, 3L), 1L, 5L)).isEqualTo(list(2L, 3L, null, null));
        assertThat(result("array_slice", list(1L, 2L, 3L), 3L)).isEqualTo(list());
        assertThat(result("array_slice", list(1L, 2L, 3L), 4L)).isNull();
        assertThat(result("array_slice", list(1L, 2L, 3L), 2L, 1L)).isNull();
        assertThatThrownBy(() -> result("array_slice", list(1L), 0L, Long.MAX_VALUE))
                .hasMessageContaining("more than 16,000,000 array elements");
    }

    @Test
    void theFirstArrayDecidesTheTypeOfAConcatenation() {
        assertThat(result("array_append", list(1L), 2.7)).isEqualTo(list(1L, 2L));
        assertThat(result("array_prepend", null, list("a"))).isEqualTo(list(null, "a"));
        assertThat(result("array_concat", list("a"), list(1L, 2L))).isEqualTo(list("a", "1", "2"));
        assertThat(result("array_concat", list(1L), NO_ARRAY)).isNull();
        assertThat(result("array_set_add", list(3L, 1L, null, 3L), 2L)).isEqualTo(list(null, 1L, 2L, 3L));
    }

    @Test
    void searchesFindNullLikeAnyValue() {
        assertThat(result("array_contains", list(1L, null), NO_LONG)).isEqualTo(1L);
        assertThat(result("array_contains", list(1L, 2L), list(1L, null))).isEqualTo(0L);
        assertThat(result("array_contains", list(1L, 2L), 1.5)).isEqualTo(0L);
        assertThat(result("array_contains", list(1L, 2L), EMPTY)).isEqualTo(1L);
        assertThat(result("array_contains", NO_ARRAY, 1L)).isNull();
        assertThat(result("array_overlap", list(1L, null), list(3L, null))).isEqualTo(1L);
        assertThat(result("array_overlap", list(1L, null), list(3L))).isEqualTo(0L);
        assertThat(result("array_offset_of", list("a", null, null), null)).isEqualTo(1L);
        assertThat(result("array_ordinal_of", list(7L, 8L), 9L)).isNull();
        assertThat(result("scalar_in_array", NO_LONG, list(1L, null))).isEqualTo(1L);
        assertThat(result("scalar_in_array", NO_LONG, list(1L))).isNull();
        assertThat(result("scalar_in_array", 2L, list(1L, null))).isEqualTo(0L);
        assertThat(result("scalar_in_array", 2L, EMPTY)).isEqualTo(0L);
        assertThat(result("scalar_in_array", 2L, NO_ARRAY)).isNull();
    }

    @Test
    void joiningWritesNullAsAWordUnlessItIsAlone() {
        assertThat(result("array_to_string", list("a", null, "é"), ", ")).isEqualTo("a, null, é");
        assertThat(result("array_to_string", list(1.0, 2.5), null)).isEqualTo("1.02.5");
        assertThat(result("array_to_string", EMPTY, ",")).isEqualTo("");
        assertThat(result("array_to_string", list((Object) null), ",")).isNull();
    }

    @Test
    void splittingAgreesWithJava() {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            String text = random.ints(random.nextInt(7), 0, 3).mapToObj(i -> "a,é".substring(i, i + 1))
                    .collect(Collectors.joining());
            for (String separator : List.of(",", ",,", "é", "[,a]+", "")) {
                assertThat(result("string_to_array", text, separator))
                        .as("[%s] at [%s]", text, separator)
                        .isEqualTo(List.of(text.split(separator, 0)));
            }
        }
    }

    @Test
    void castsReachEveryWiderType() {
        assertThat(cast(3L, "ARRAY<STRING>")).isEqualTo(list("3"));
        assertThat(cast(NO_LONG, "ARRAY<DOUBLE>")).isNull();
        assertThat(cast(list("1", "x"), "ARRAY<LONG>")).isEqualTo(list(1L, null));
        assertThat(cast(list(1L, 2L), "ARRAY<ARRAY<LONG>>")).isEqualTo(list(list(1L), list(2L)));
        assertThat(cast(2.5, "MULTI_STRING")).isEqualTo(list("2.5"));
        assertThat(cast(EMPTY, "MULTI_STRING")).isNull();
        assertThat(cast(multiValue("a"), "COMPLEX<json>")).isEqualTo("a");
        assertThat(cast(multiValue("a", "b"), "COMPLEX<json>")).isEqualTo(list("a", "b"));
        assertThat(cast(json("[1,2.5]"), "ARRAY<DOUBLE>")).isEqualTo(list(1.0, 2.5));
    }

    @Test
    void aListIsAScalarOnlyWhereItHasOneElement() {
        assertThat(cast(multiValue("7"), "LONG")).isEqualTo(7L);
        assertThat(cast(multiValue("7", "8"), "LONG")).isNull();
        assertThat(cast(list(1L), "STRING")).isEqualTo("1");
        assertThat(cast(list(1L, 2L), "STRING")).isEqualTo("[1,2]");
    }

    private static Object cast(Object value, String type) {
        OneRow row = new OneRow();
        return row.evaluate(call("cast", row.column(value), type));
    }
}
