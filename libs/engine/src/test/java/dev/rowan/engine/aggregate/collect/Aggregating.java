package dev.rowan.engine.aggregate.collect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.engine.aggregate.Accumulator;
import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.testing.TestRows;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Runs one aggregate over boxed rows, both directly and by merging the partial results of shuffled parts. */
public final class Aggregating {
    private Aggregating() {}

    public static List<List<Object>> column(List<?> values) {
        return values.stream().map(value -> TestRows.row((Object) value)).toList();
    }

    /** The result, which must not depend on how the rows were divided. */
    public static Object result(AggregateCall call, List<DataType> types, List<List<Object>> rows) {
        Object direct = filled(call, types, rows).finish(1, 1, Scratch.HEAP).get(0);
        assertThat(merged(call, types, rows)).isEqualTo(direct);
        return direct;
    }

    public static Object merged(AggregateCall call, List<DataType> types, List<List<Object>> rows) {
        List<List<Object>> shuffled = new ArrayList<>(rows);
        Collections.shuffle(shuffled, new Random(rows.size()));
        Accumulator total = Aggregates.newAccumulator(call);
        total.grow(2);
        for (int part = 0; part < 3; part++) {
            List<List<Object>> some = shuffled.subList(part * rows.size() / 3, (part + 1) * rows.size() / 3);
            total.merge(
                    new int[] {1, 1}, Batch.of(filled(call, types, some).states(0, 2, Scratch.HEAP), 2, Scratch.HEAP));
        }
        total.merge(
                new int[] {1},
                TestRows.batch(
                        Aggregates.stateTypes(call),
                        List.of(Collections.nCopies(Aggregates.stateTypes(call).size(), null))));
        return total.finish(0, 2, Scratch.HEAP).get(1);
    }

    /** The rows go to group 1, and group 0 stays empty. */
    public static Accumulator filled(AggregateCall call, List<DataType> types, List<List<Object>> rows) {
        Accumulator accumulator = Aggregates.newAccumulator(call);
        accumulator.grow(2);
        Batch input = TestRows.batch(types, rows);
        accumulator.add(
                1,
                Batch.lazy(
                        call.arguments().size(),
                        rows.size(),
                        new Scratch(),
                        argument -> Functions.evaluator(call.arguments().get(argument))
                                .evaluate(input)));
        return accumulator;
    }
}
