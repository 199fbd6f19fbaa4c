package dev.rowan.planner.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DruidExpressionTest {
    private static final Map<String, Expr> COLUMNS =
            Map.of("n", new Expr.Column(0, DataType.LONG), "a \"b\"", new Expr.Column(1, DataType.STRING));

    private static Expr bind(String text) {
        return DruidExpression.parse(text).bind(name -> COLUMNS.getOrDefault(name, Expr.of(null)));
    }

    private static Object value(String text) {
        List<Vector> row = List.of(Vector.of(DataType.LONG, List.of(3L)), Vector.of(DataType.STRING, List.of("x")));
        return Functions.evaluator(bind(text)).evaluate(Batch.of(row, 1, Scratch.HEAP)).get(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            1 + n * 2 - 4 / 2 % 3                         ; 5
            10 - n - 2                                    ; 5
            2 ^ n ^ 2                                     ; 512
            -n ^ 2                                        ; 9
            n -1                                          ; 2
            1 || 0 && 0                                   ; 0
            !(n > 2) || n <= 3 == 1                       ; 1
            -9223372036854775808                          ; -9223372036854775808
            1. + 2.5e-1 + 1E2                             ; 101.25
            -Infinity                                     ; -Infinity
            'it\\'s \\u00e9\\\\'                          ; it's é\\
            "a \\"b\\"" + absent                          ; null
            UPPER("a \\"b\\"")                            ; X
            [1, null, -2]                                 ; [1, null, -2]
            [1, 2.5]                                      ; [1.0, 2.5]
            <STRING>[1, 'a']                              ; [1, a]
            ARRAY<DOUBLE>[1]                              ; [1.0]
            ARRAY<ARRAY<LONG>>[[1], []]                   ; [[1], []]
            ARRAY < n                                     ; null
            map(x -> x * n, [1, 2])                       ; [3, 6]
            map((n) -> n + 1, [1, 2])                     ; [2, 3]
            map(() -> 7, [1, 2])                          ; [7, 7]
            map(x -> fold((y, t) -> t + x * y, [1, 2], 0), [1, 10]) ; [3, 30]
            fold((x, t) -> t + x, [0.5, 1.0], 0)          ; 1.5
            """)
    void expressionsMeanWhatTheyDoInDruid(String text, String expected) {
        assertThat(String.valueOf(value(text))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            1 +                     ; Expected a value but found the end, at position 4
            (1 2)                   ; Expected [)] but found [2], at position 4
            n n                     ; Expected an operator but found [n], at position 3
            n = 1                   ; Unexpected character [=], at position 3
            1 + 'open               ; The quote is never closed, at position 5
            '\\d'                   ; Unknown escape. Write a backslash as two, at position 2
            9223372036854775808     ; The number is too large for a LONG, at position 1
            map(x -> no(x), [1])    ; Unknown function [no], at position 10
            lookup('a', 'x' + 'y')  ; The second argument of [lookup] must be a lookup's name, in quotes, at position 1
            lookup('a', 'planets')  ; Lookup [planets] not found, at position 1
            """)
    void aFaultGivesItsPosition(String text, String problem) {
        assertThatThrownBy(() -> bind(text))
                .isInstanceOf(RowanException.class)
                .hasMessage(problem + " of expression [" + text + "]");
    }

    @Test
    void lambdaParametersAreNotColumns() {
        assertThat(DruidExpression.parse("f(map(x -> x + b, a), x, b)").columns()).containsExactly("b", "a", "x");
    }

    @Test
    void deepNestingIsRefusedHoweverItIsWritten() {
        for (String deep : List.of("(".repeat(100_000), "!".repeat(100_000) + "n", "n" + " + n".repeat(100_000))) {
            assertThatThrownBy(() -> bind(deep)).isInstanceOf(RowanException.class).hasMessageContaining("levels deep");
        }
    }

    @Test
    void aLongChainOfAlternativesIsFlat() {
        String chain = IntStream.range(0, 5000).mapToObj(i -> "n == " + i).collect(Collectors.joining(" || "));

        assertThat(value(chain)).isEqualTo(1L);
    }
}
