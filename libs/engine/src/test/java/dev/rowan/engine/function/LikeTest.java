package dev.rowan.engine.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.testing.TestRows;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.ValueOrder;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LikeTest {
    private static final Expr TEXT = new Expr.Column(0, DataType.STRING);

    private final Random random = new Random(3);

    private String randomText(List<String> alphabet, int longest) {
        return random.ints(random.nextInt(longest + 1), 0, alphabet.size())
                .mapToObj(alphabet::get)
                .collect(Collectors.joining());
    }

    @Test
    void everyWayOfMatchingAgreesWithARegularExpression() {
        List<String> texts = new ArrayList<>();
        texts.add(null);
        Stream.generate(() -> randomText(List.of("a", "b", "c", "é", "😀", "%"), random.nextInt(8) == 0 ? 90 : 6))
                .limit(900).distinct().sorted(ValueOrder::compare).forEach(texts::add);
        Batch inOrder = TestRows.asStored(Calls.column(DataType.STRING, texts));
        Batch scattered = inOrder.gather(random.ints(500, 0, texts.size()).toArray(), 500, Scratch.HEAP);
        Batch middle = inOrder.slice(200, 300, Scratch.HEAP);
        for (int round = 0; round < 400; round++) {
            String pattern = randomText(List.of("a", "b", "ab", "é", "😀", "%", "%", "%", "_", "!%"), 5);
            Predicate<String> plain = java.util.regex.Pattern
                    .compile(pattern.replace("_", ".").replace("%", ".*").replace("!.*", "%"))
                    .asMatchPredicate();
            for (Batch batch : List.of(inOrder, scattered, middle, Calls.column(DataType.STRING, texts))) {
                List<Integer> expected = IntStream.range(0, batch.size())
                        .filter(row -> batch.column(0).get(row) instanceof String text && plain.test(text))
                        .boxed()
                        .toList();
                Selector selector = Functions.selector(Calls.call("like", TEXT, pattern, "!"));
                assertThat(Calls.select(selector, batch)).as(pattern).isEqualTo(expected);
            }
        }
    }

    @Test
    void aPatternMayComeFromAColumn() {
        Batch patterns = Calls.column(DataType.STRING, Arrays.asList("a%", "_c", null, "%c"));

        assertThat(Calls.evaluate(Calls.call("like", "abc", TEXT), patterns)).containsExactly(1L, 0L, null, 1L);
    }

    @Test
    void manyWildcardsDoNotBacktrack() {
        Calls.assertCall("like", "a".repeat(10_000), "%a".repeat(200) + "%b%").isEqualTo(0L);
    }
}
