package dev.rowan.engine.type;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ValueOrderTest {
    @Test
    void nullIsLeastAndNanIsGreatest() {
        assertAscending(null, Double.NEGATIVE_INFINITY, -1.0, 0.0, Double.POSITIVE_INFINITY, Double.NaN);
        assertAscending(null, Long.MIN_VALUE, Long.MAX_VALUE - 1, Long.MAX_VALUE);
    }

    @Test
    void bothZerosAreEqual() {
        assertThat(ValueOrder.compare(-0.0, 0.0)).isZero();
    }

    @Test
    void stringsGoByCodePoint() {
        assertAscending("", "Z", "a", "ab", "\uFFFD", "\uD83C\uDF32", "\uD83C\uDF33");
    }

    @Test
    void listsGoElementByElement() {
        assertAscending(null, List.of(), Arrays.asList(null, 9L), List.of(1L), List.of(1L, 0L), List.of(2L));
    }

    @Test
    void jsonValuesGoByKindAndThenByValue() {
        assertAscending(false, true, 1L, 1.5, "a", List.of(), Map.of("a", 1L), Map.of("a", 2L), Map.of("b", 0L));
    }

    private static void assertAscending(Object... values) {
        for (int first = 0; first < values.length; first++) {
            for (int second = 0; second < values.length; second++) {
                assertThat(Integer.signum(ValueOrder.compare(values[first], values[second])))
                        .as("%s against %s", values[first], values[second])
                        .isEqualTo(Integer.compare(first, second));
            }
        }
    }
}
