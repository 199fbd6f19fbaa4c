package dev.rowan.engine.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.testing.TestRows;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RandomExpressionsTest {
    private static final int EXPRESSIONS = 4000;

    @Test
    void compiledExpressionsAgreeWithPlainCode() {
        for (int seed = 0; seed < EXPRESSIONS; seed++) {
            Random random = new Random(seed);
            RandomExpressions source = new RandomExpressions(random);
            int depth = 1 + random.nextInt(3);
            RandomExpressions.Term term = random.nextBoolean()
                    ? source.condition(depth)
                    : source.of(RandomExpressions.TYPES.get(random.nextInt(6)), depth);
            assertThat(Functions.simplify(term.expression())).as("seed %d", seed).isEqualTo(term.expression());
            Evaluator evaluator = Functions.evaluator(term.expression());
            Selector selector = Functions.isPredicate(term.expression()) ? Functions.selector(term.expression()) : null;
            Scratch scratch = new Scratch();
            for (int round = 0; round < 3; round++) {
                List<List<Object>> rows = answerableRows(term, source, random);
                Batch batch = withNoise(TestRows.batch(RandomExpressions.TYPES, rows), source);
                scratch.reset();
                batch = (random.nextBoolean() ? TestRows.asStored(batch) : batch).slice(0, rows.size(), scratch);
                List<Object> expected = rows.stream().map(term::on).toList();
                assertThat(withOneZero(Calls.values(evaluator.evaluate(batch))))
                        .as("seed %d: %s on %s", seed, term.expression(), rows)
                        .isEqualTo(withOneZero(expected));
                if (selector != null) {
                    assertThat(Calls.select(selector, batch)).as("seed %d", seed).isEqualTo(truePositions(expected));
                }
            }
        }
    }

    private static List<List<Object>> answerableRows(
            RandomExpressions.Term term, RandomExpressions source, Random random) {
        int edgePercent = random.nextInt(2) * 15;
        int nullPercent = random.nextInt(2) * 20;
        List<List<Object>> rows = new ArrayList<>();
        for (int left = random.nextInt(40); left > 0; left--) {
            List<Object> row = RandomExpressions.TYPES.stream()
                    .map(type -> random.nextInt(100) < nullPercent ? null : source.value(type, edgePercent))
                    .toList();
            if (hasAnswer(term, row)) {
                rows.add(row);
            }
        }
        return rows;
    }

    private static boolean hasAnswer(RandomExpressions.Term term, List<Object> row) {
        try {
            term.on(row);
            return true;
        } catch (ArithmeticException none) {
            return false;
        }
    }

    /** Puts awkward numbers at null rows, where they must not matter. */
    private static Batch withNoise(Batch batch, RandomExpressions source) {
        for (Vector column : batch.columns()) {
            for (int row = 0; row < batch.size(); row++) {
                if (column.isNull(row) && column instanceof LongVector longs) {
                    longs.values()[row] = (Long) source.value(DataType.LONG, 50);
                }
            }
        }
        return batch;
    }

    private static List<Object> withOneZero(List<Object> values) {
        return values.stream().map(RandomExpressions::withOneZero).toList();
    }

    private static List<Integer> truePositions(List<Object> flags) {
        return IntStream.range(0, flags.size()).filter(row -> Objects.equals(flags.get(row), 1L)).boxed().toList();
    }
}
