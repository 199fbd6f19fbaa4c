package dev.rowan.engine.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.segment.Segment;
import dev.rowan.engine.segment.StringColumn;
import dev.rowan.engine.testing.RandomColumns;
import dev.rowan.engine.testing.StoredTable;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.HeapDictionary;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ValueCacheTest {
    private final HeapDictionary dictionary = new HeapDictionary();
    private final List<Object> computed = new ArrayList<>();
    private final Evaluator cached = new CachedEvaluator(0, DataType.STRING, batch -> {
        computed.addAll(Calls.values(batch.column(0)));
        return batch.column(0);
    });

    private StringVector evaluate(Dictionary source, int... ids) {
        StringVector strings = new StringVector(ids, source, ids.length);
        return (StringVector) cached.evaluate(ValueCache.batchOf(strings, Scratch.HEAP));
    }

    @Test
    void eachUsedValueIsComputedOnceWhileTheDictionaryGrows() {
        int a = dictionary.add("a");
        dictionary.add("unused");
        StringVector first = evaluate(dictionary, a, 0, a);
        int b = dictionary.add("b");
        StringVector second = evaluate(dictionary, b, a, b, 0);

        assertThat(Calls.values(second)).containsExactly("b", "a", "b", null);
        assertThat(second.dictionary()).isSameAs(first.dictionary());
        assertThat(computed).containsExactly("a", null, "b");
    }

    @Test
    void anotherDictionaryStartsAfresh() {
        HeapDictionary other = new HeapDictionary();
        evaluate(dictionary, dictionary.add("a"), 0);

        assertThat(Calls.values(evaluate(other, other.add("z"), 0))).containsExactly("z", null);
    }

    @Test
    void resultsThatOutgrowTheLimitAreForgotten() {
        int large = dictionary.add("x".repeat((int) ValueCache.MAX_RESULT_BYTES));
        int small = dictionary.add("a");
        evaluate(dictionary, small, large, small);

        StringVector later = evaluate(dictionary, small, small);

        assertThat(Calls.values(later)).containsExactly("a", "a");
        assertThat(later.dictionary().bytes()).isLessThan(100);
    }

    @Test
    void aTableIsSetAsideWhileNothingRepeatsAndTakenUpOnceValuesMust() {
        int[] ids = IntStream.range(0, 2000).map(number -> dictionary.add("v" + number)).toArray();
        IntStream.range(0, 8000).forEach(number -> dictionary.add("w" + number));
        List<Boolean> direct = new ArrayList<>();
        for (int batch = 0; batch < 10; batch++) {
            int last = (batch % 5 + 1) * ids.length;
            int[] descending = IntStream.range(0, ids.length).map(row -> last - row).toArray();
            direct.add(evaluate(dictionary, descending).dictionary().equals(dictionary));
        }

        assertThat(direct).startsWith(false, false, false, true, true).endsWith(false, false, false);
    }

    @Test
    void aFewRowsOfALargeDictionaryGetNoTable() {
        IntStream.range(0, 1000).forEach(number -> dictionary.add("v" + number));
        evaluate(dictionary, 7, 7);

        assertThat(computed).containsExactly("v6", "v6");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSweepThroughALargeDictionaryChangesNoResultAndFailsOnNoUnusedEntry(boolean poisoned, @TempDir Path folder) {
        List<Object> text = IntStream.range(0, 60_000).<Object>mapToObj(number -> "v" + (100_000 + number)).toList();
        Random random = new Random(1);
        Segment segment = StoredTable.write(
                folder.resolve("s"),
                List.of(Field.TIME, new Field("text", DataType.STRING)),
                List.of(RandomColumns.ascendingTimes(text.size(), random), text)).segment();
        Dictionary sorted = ((StringColumn) segment.column("text").values()).dictionary();
        Evaluator copy = new CachedEvaluator(0, DataType.STRING, batch -> {
            if (poisoned && Calls.values(batch.column(0)).contains(text.getFirst())) {
                throw RowanException.invalid("No row has this value");
            }
            return batch.column(0);
        });

        for (int batch = 0; batch < 40; batch++) {
            int[] ids = random.ints(2000, 2, sorted.size()).toArray();
            StringVector rows = new StringVector(ids, sorted, ids.length);
            assertThat(Calls.values(copy.evaluate(ValueCache.batchOf(rows, Scratch.HEAP))))
                    .isEqualTo(Calls.values(rows));
        }
    }

    @Test
    void listsOfRepeatedValuesAreThoseOfEachRow() {
        int[] kinds = Stream.of("a,b", "", ",", "b,a,a", null).mapToInt(dictionary::add).toArray();
        int[] ids = new Random(5).ints(500, 0, kinds.length).map(kind -> kinds[kind]).toArray();
        Batch rows = ValueCache.batchOf(new StringVector(ids, dictionary, ids.length), Scratch.HEAP);
        Expr split = Calls.call("string_to_array", new Expr.Column(0, DataType.STRING), ",");

        assertThat(Calls.evaluate(split, rows))
                .isEqualTo(Calls.values(ExprCompiler.DIRECT.evaluator(split).evaluate(rows)));
    }

    @Test
    void aSlowFunctionSeesEachCombinationOnceUntilTheyStopRepeating() {
        Kernel echo = CachedCalls.where((arguments, _, _) -> {
            computed.addAll(Calls.values(arguments[0]));
            return Vector.of(DataType.LONG, Calls.values(arguments[0]));
        }, List.of(DataType.LONG), DataType.LONG);
        Random random = new Random(6);
        for (int round = 0; round < 60; round++) {
            List<Long> values = random.longs(2000, 0, round < 3 ? 9 : Long.MAX_VALUE)
                    .mapToObj(value -> value == 0 ? null : Long.valueOf(value)).toList();
            Vector[] arguments = {Vector.of(DataType.LONG, values)};

            assertThat(Calls.values(echo.apply(arguments, values.size(), Scratch.HEAP))).isEqualTo(values);
            assertThat(computed).hasSize(9 + 2000 * Math.max(0, round - 2));
        }
    }
}
