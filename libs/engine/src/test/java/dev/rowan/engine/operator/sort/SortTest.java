package dev.rowan.engine.operator.sort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.testing.PlanTester;
import dev.rowan.engine.testing.RandomRows;
import dev.rowan.engine.testing.TestRows;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SortTest {
    private static final List<DataType> TWO_LONGS = List.of(DataType.LONG, DataType.LONG);

    @TempDir
    Path folder;

    @Test
    void aSortInMemoryAgreesWithAStableSortOfBoxedRows() {
        for (int seed = 0; seed < 120; seed++) {
            assertThat(check(seed, PlanTester.AMPLE_MEMORY, _ -> Plan.NO_LIMIT).hasSpilled()).isFalse();
        }
    }

    @Test
    void aSortThatSpillsAgreesWithAStableSortOfBoxedRows() {
        List<PlanTester> testers = IntStream.range(0, 25)
                .mapToObj(seed -> check(seed, PlanTester.TINY_MEMORY, _ -> Plan.NO_LIMIT))
                .toList();

        assertThat(testers).anyMatch(PlanTester::hasSpilled);
    }

    @Test
    void topNGivesTheFirstRowsOfTheStableOrder() {
        for (int seed = 0; seed < 200; seed++) {
            check(seed, PlanTester.AMPLE_MEMORY, random -> random.nextInt(1 << random.nextInt(10)));
        }
    }

    @Test
    void aLimitTooLargeForMemorySpills() {
        assertThat(IntStream.range(0, 8).mapToObj(seed -> check(seed, PlanTester.TINY_MEMORY, _ -> 1100)).toList())
                .anyMatch(PlanTester::hasSpilled);
    }

    @Test
    void topNSpillsCandidatesThatOutgrowMemory() {
        List<PlanTester> testers = IntStream.range(0, 25)
                .mapToObj(seed -> check(seed, PlanTester.TINY_MEMORY, random -> random.nextInt(400)))
                .toList();

        assertThat(testers).anyMatch(PlanTester::hasSpilled);
    }

    private PlanTester check(int seed, long memory, ToLongFunction<Random> limits) {
        Random random = new Random(seed * 7919L);
        RandomRows values = new RandomRows(random);
        List<DataType> types = values.types(4);
        List<List<Object>> rows = values.rows(types, random.nextInt(random.nextInt(4) == 0 ? 5 : 3000));
        List<SortKey> keys = Stream.generate(
                        () -> new SortKey(random.nextInt(4), random.nextBoolean(), random.nextBoolean()))
                .limit(1 + random.nextInt(3))
                .toList();
        long limit = limits.applyAsLong(random);
        PlanTester tester = new PlanTester(folder, memory, random.nextLong());

        assertThat(tester.rows(new Plan.Sort(tester.input(types, rows), keys, limit)))
                .as("seed %d", seed)
                .isEqualTo(rows.stream().sorted(TestRows.order(keys)).limit(limit).toList());
        return tester;
    }

    @Test
    void manyFullRunsMergeInOrder() {
        int size = 700_000;
        long[] keys = new Random(1).longs(size, 0, 50_000).toArray();
        Vector places = new LongVector(LongStream.range(0, size).toArray(), null, size);
        Batch rows = Batch.of(List.of(new LongVector(keys, null, size), places), size, Scratch.HEAP);
        LongStream.Builder sorted = LongStream.builder();

        new PlanTester(folder, PlanTester.AMPLE_MEMORY, 0).run(execution -> execution.stream(
                Sort.run(RowSource.of(List.of(rows)), TWO_LONGS, List.of(SortKey.of(0, false)), size, execution),
                batch -> {
                    TestRows.rows(batch).forEach(row -> sorted.add((Long) row.get(0) * size + (Long) row.get(1)));
                    return true;
                }));

        assertThat(sorted.build().toArray())
                .isEqualTo(IntStream.range(0, size).mapToLong(row -> keys[row] * size + row).sorted().toArray());
    }

    @Test
    void stringsThatPartWaysOneAtATimeDoNotExhaustTheStack() {
        List<List<Object>> rows = IntStream.range(0, 3000).mapToObj(n -> TestRows.row("x".repeat(6 * n))).toList();

        int[] order = RowOrder.of(TestRows.batch(List.of(DataType.STRING), rows), List.of(SortKey.of(0, true)));

        assertThat(order).isEqualTo(IntStream.range(0, 3000).map(n -> 2999 - n).toArray());
    }

    @Test
    void topNDoesNotComputeOtherColumnsOfRowsThatLose() {
        AtomicInteger computed = new AtomicInteger();
        RowSource ascending = RowSource.of(1, true, consumer -> _ -> LongStream.range(0, 100).allMatch(value ->
                consumer.accept(Batch.lazy(2, 100, Scratch.HEAP, column -> {
                    computed.addAndGet(column);
                    return Vector.repeat(DataType.LONG, value, 100, Scratch.HEAP);
                }))));
        PlanTester tester = new PlanTester(folder, PlanTester.AMPLE_MEMORY, 0);

        assertThat(tester.rows(new Plan.Sort(tester.input(TWO_LONGS, ascending), List.of(SortKey.of(0, false)), 2)))
                .containsExactly(TestRows.row(0L, 0L), TestRows.row(0L, 0L));
        assertThat(computed).hasValue(1);
    }
}
