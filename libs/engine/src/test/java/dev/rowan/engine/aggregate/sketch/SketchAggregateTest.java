package dev.rowan.engine.aggregate.sketch;

import static dev.rowan.engine.aggregate.collect.Aggregating.column;
import static dev.rowan.engine.testing.TestRows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.aggregate.collect.Aggregating;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.array.OneRow;
import dev.rowan.engine.function.sketch.SketchFamily;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Scratch;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.datasketches.hash.MurmurHash3;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.hll.TgtHllType;
import org.apache.datasketches.quantiles.QuantilesDoublesSketch;
import org.apache.datasketches.theta.ThetaSetOperation;
import org.apache.datasketches.theta.ThetaSketch;
import org.apache.datasketches.theta.ThetaUnion;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SketchAggregateTest {
    private static final Expr TEXT = new Expr.Column(0, DataType.STRING);
    private static final Expr NUMBER = new Expr.Column(0, DataType.LONG);

    private static List<String> words(int count) {
        return IntStream.range(0, 2 * count)
                .mapToObj(number -> "wörd " + number % count)
                .toList();
    }

    private static List<Long> range(long from, long to) {
        return LongStream.range(from, to).boxed().toList();
    }

    private static byte[] built(AggregateCall call, DataType type, List<?> values) {
        return (byte[]) Aggregating.filled(call, List.of(type), column(values))
                .finish(1, 1, Scratch.HEAP)
                .get(0);
    }

    private static Expr merged(String aggregate, Expr input, List<?> values) {
        AggregateCall call = Aggregates.call(aggregate, input);
        return new Expr.Literal(Aggregating.merged(call, List.of(input.type()), column(values)), call.type());
    }

    private static Object ask(String function, Object... arguments) {
        return new OneRow().evaluate(OneRow.call(function, arguments));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 7, 8, 24, 25, 384, 385, 30_000})
    void anHllSketchHoldsWhatTheLibrarysOwnWould(int count) {
        for (int lgK : new int[] {4, 8, 12}) {
            for (TgtHllType type : TgtHllType.values()) {
                HllSketch expected = new HllSketch(lgK, type);
                words(count).forEach(expected::update);
                AggregateCall call = Aggregates.call("hll_sketch", TEXT, Expr.of(lgK), Expr.of(type.name()));

                HllSketch actual = HllSketch.heapify(built(call, DataType.STRING, words(count)));

                assertThat(actual.getTgtHllType()).isEqualTo(type);
                assertThat(actual.getCompositeEstimate())
                        .isCloseTo(expected.getCompositeEstimate(), withinPercentage(1e-9));
                assertThat(actual.getEstimate()).isEqualTo(actual.getCompositeEstimate());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 64, 65, 127, 128, 5000})
    void aThetaSketchHoldsWhatTheLibrarysOwnWouldInAnyOrder(int count) {
        ThetaUnion union = ThetaSetOperation.builder().setNominalEntries(64).buildUnion();
        range(0, count).forEach(union::update);
        AggregateCall call = Aggregates.call("theta_sketch", NUMBER, Expr.of(64L));

        byte[] sketch = (byte[]) Aggregating.result(call, List.of(DataType.LONG), column(range(0, count)));

        ThetaSketch actual = ThetaSketch.heapify(MemorySegment.ofArray(sketch));
        assertThat(actual.toByteArray()).isEqualTo(union.getResult().toByteArray());
    }

    @Test
    void keysComeFromTheLibrarysHashAtEveryLengthAndOffset() {
        byte[] bytes = new byte[50];
        new Random(1).nextBytes(bytes);
        for (int from = 0; from < bytes.length; from++) {
            for (int to = from + 1; to <= bytes.length; to++) {
                long[] hash = MurmurHash3.hash(Arrays.copyOfRange(bytes, from, to), 9001);
                assertThat(SketchKey.FIRST_HALF.of(bytes, from, to)).isEqualTo(hash[0]);
                assertThat(SketchKey.COUPON.of(bytes, from, to)).isEqualTo(HllState.coupon(hash[0], hash[1]));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 5, 300, 1600, 9000})
    void mergedPartsGiveTheSameHllSketchAsOnePass(int count) {
        AggregateCall call = Aggregates.call("hyper_unique", NUMBER);

        assertThat(Aggregating.merged(call, List.of(DataType.LONG), column(range(0, count))))
                .isEqualTo(built(call, DataType.LONG, range(0, count)));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 255, 256, 1024, 1025, 2048, 9000})
    void aQuantileSketchKeepsItsCountExtremesAndRanks(int count) {
        List<Double> values = new ArrayList<>(IntStream.range(0, count).mapToObj(i -> Math.floor(i / 3.0)).toList());
        Collections.shuffle(values, new Random(count));
        AggregateCall call = Aggregates.call("quantiles_sketch", new Expr.Column(0, DataType.DOUBLE));

        var sketch = QuantilesDoublesSketch.heapify(MemorySegment.ofArray(built(call, DataType.DOUBLE, values)));

        assertThat(sketch.getN()).isEqualTo(count);
        assertThat(sketch.getMinItem()).isZero();
        assertThat(sketch.getMaxItem()).isEqualTo(Collections.max(values));
        assertThat(sketch.getSortedView().getQuantiles()).isSorted();
        for (double rank : new double[] {0.1, 0.5, 0.9}) {
            assertThat(sketch.getQuantile(rank)).isCloseTo(rank * count / 3, within(1 + 0.01 * count));
        }
    }

    @Test
    void storedSketchesAreMergedByTheSameAggregate() {
        for (String aggregate : List.of("hll_sketch", "hyper_unique", "theta_sketch")) {
            AggregateCall call = Aggregates.call(aggregate, NUMBER);
            List<Object> stored = row(
                    built(call, DataType.LONG, range(0, 30_000)),
                    null,
                    built(call, DataType.LONG, range(20_000, 50_000)));

            Expr total = merged(aggregate, new Expr.Column(0, call.type()), stored);

            assertThat((Double) ask("sketch_estimate", total)).isCloseTo(50_000, withinPercentage(4));
        }
    }

    @Test
    void valuesOfListsCountOneByOneUnlessRowsAreCounted() {
        Expr tags = new Expr.Column(0, DataType.MULTI_STRING);
        List<Object> rows = row(row("a", "b"), row("b", "a"), row("a"), null, row("", "c", "d"));

        assertThat(ask("sketch_estimate", merged("hyper_unique", tags, rows), 1L))
                .isEqualTo(5.0);
        assertThat(ask("sketch_estimate", merged("hyper_unique_by_row", tags, rows), 1L))
                .isEqualTo(4.0);
    }

    @Test
    void sketchesCombineAsSets() {
        Expr low = merged("theta_sketch", NUMBER, range(0, 100));
        Expr high = merged("theta_sketch", NUMBER, range(70, 120));
        Expr either = OneRow.call(
                "hll_sketch_union",
                merged("hll_sketch", NUMBER, range(0, 10)),
                null,
                merged("hll_sketch", NUMBER, range(5, 20)));

        assertThat(ask("sketch_estimate", OneRow.call("theta_sketch_union", 4096L, low, high)))
                .isEqualTo(120.0);
        assertThat(ask("sketch_estimate", OneRow.call("theta_sketch_intersect", low, high)))
                .isEqualTo(30.0);
        assertThat(ask("sketch_estimate", OneRow.call("theta_sketch_not", low, high)))
                .isEqualTo(70.0);
        assertThat(ask("hll_sketch_estimate", either, 1L)).isEqualTo(20.0);
        assertThat(ask("theta_sketch_estimate_with_error_bounds", low, 2L))
                .isEqualTo(Map.of("estimate", 100.0, "highBound", 100.0, "lowBound", 100.0, "numStdDev", 2L));
    }

    @ParameterizedTest
    @ValueSource(strings = {"quantiles_sketch", "kll_sketch"})
    void quantileSketchesAreExactWhileSmallAndCloseAfterwards(String aggregate) {
        Expr small = merged(aggregate, NUMBER, row(4L, null, 1L, 3L, 2L));
        Expr large = merged(aggregate, NUMBER, range(0, 20_000));

        assertThat(ask("sketch_quantiles", small, 0.0, 0.5, 1.0)).isEqualTo(row(1.0, 2.0, 4.0));
        assertThat(ask("sketch_rank", small, 2L)).isEqualTo(0.5);
        assertThat(ask("sketch_cdf", small, 3L)).isEqualTo(row(0.75, 1.0));
        assertThat(ask("sketch_histogram", small, 1L)).isEqualTo(row(1.0, 3.0));
        assertThat(ask("sketch_histogram_bins", small, 2L)).isEqualTo(row(2.0, 2.0));
        assertThat(ask("sketch_count", large)).isEqualTo(20_000L);
        assertThat((Double) ask("sketch_quantile", large, 0.5)).isCloseTo(10_000, withinPercentage(10));
        assertThat(ask("sketch_quantile", merged(aggregate, NUMBER, List.of()), 0.5))
                .isEqualTo(Double.NaN);
    }

    @Test
    void aSketchThatDruidWroteCanBeRead() {
        assertThat(ask(
                        "theta_sketch_estimate",
                        OneRow.call("complex_decode_base64", "thetaSketch", "AQMDAAA6zJMXwR1ShQcBew==")))
                .isEqualTo(1.0);
        assertThat(ask("hll_sketch_estimate", "AgEHDAMIAQDhUv8P")).isEqualTo(1.0);
    }

    @Test
    void badSettingsAndBadSketchesAreNamed() {
        assertThatThrownBy(() -> Aggregates.call("hll_sketch", TEXT, Expr.of(30L)))
                .hasMessageContaining("lgK, not [30]");
        assertThatThrownBy(() -> Aggregates.call("theta_sketch", TEXT, Expr.of(100L)))
                .hasMessageContaining("power of 2");
        assertThatThrownBy(() -> Aggregates.call("kll_sketch", new Expr.Column(0, SketchFamily.HLL.type())))
                .hasMessageContaining("cannot read a COMPLEX<HLLSketch>");
        assertThatThrownBy(() -> ask("theta_sketch_estimate", "AgEHDAMIAQDhUv8P"))
                .hasMessageContaining("is not the base64 of a thetaSketch");
    }
}
