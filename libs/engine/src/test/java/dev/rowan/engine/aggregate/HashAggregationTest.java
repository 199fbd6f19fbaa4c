package dev.rowan.engine.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.MemoryBudget;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.scan.SegmentSlice;
import dev.rowan.engine.scan.TableScan;
import dev.rowan.engine.segment.Segment;
import dev.rowan.engine.testing.RandomColumns;
import dev.rowan.engine.testing.StoredTable;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.type.ValueOrder;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class HashAggregationTest {
    private static final List<DataType> TYPES = List.of(
            DataType.LONG, DataType.LONG, DataType.STRING, DataType.STRING, DataType.DOUBLE,
            DataType.arrayOf(DataType.LONG));
    private static final Expr TIME = new Expr.Column(0, DataType.LONG);

    @TempDir
    Path folder;

    static IntStream seeds() {
        return IntStream.range(0, 40);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void groupsAgreeWithAMapWhateverTheMemoryAndSteps(int seed) {
        Random random = new Random(seed * 7919L);
        List<StoredTable> tables = IntStream.range(0, 3)
                .mapToObj(i -> StoredTable.random(folder.resolve("s" + i), TYPES, random.nextInt(1, 5000), random))
                .toList();
        Plan.Scan scan = new Plan.Scan("t", tables.getFirst().fields(), Expr.Literal.TRUE);
        List<Integer> keys = random.ints(seed % 4, 0, TYPES.size() + 1).boxed().toList();
        int measured = random.nextInt(1, TYPES.size() + 1);
        Expr value = scan.columns().get(measured);
        List<AggregateCall> calls = List.of(
                Aggregates.call("count"), Aggregates.call("count", value), Aggregates.call("sum", TIME),
                Aggregates.call("min", value), Aggregates.call("max", value),
                Aggregates.call("first", value, TIME), Aggregates.call("last", value, TIME));
        Map<List<Object>, List<List<Object>>> groups = tables.stream()
                .flatMap(table -> IntStream.range(0, table.segment().rowCount()).mapToObj(table::row))
                .collect(Collectors.groupingBy(row -> keys.stream().map(row::get).toList()));
        Set<List<Object>> expected = new HashSet<>();
        groups.forEach((key, rows) -> expected.add(expectedRow(key, rows, measured)));

        MemoryBudget memory = new MemoryBudget(random.nextBoolean() ? 20_000 : 1 << 28, 1 << 29);
        List<Expr> keyColumns = keys.stream().map(scan.columns()::get).toList();
        try (Engine engine = new Engine(folder, 1 + seed % 3, memory, random.nextBoolean() ? 300 : Batch.MAX_ROWS);
                Execution execution = engine.start()) {
            RowSource rows = TableScan.open(scan, tables.stream()
                    .map(table -> new SegmentSlice(table.segment(), List.of(Interval.ETERNITY))).toList(), execution);
            Plan.Aggregate plan = new Plan.Aggregate(scan, keyColumns, calls);
            if (random.nextBoolean()) {
                Plan.Aggregate partial = new Plan.Aggregate(scan, keyColumns, calls, Plan.Step.PARTIAL);
                rows = HashAggregation.run(partial, rows, execution);
                plan = new Plan.Aggregate(partial, partial.columns().subList(0, keys.size()), calls, Plan.Step.FINAL);
            }
            List<List<Object>> actual = collect(HashAggregation.run(plan, rows, execution), execution);

            assertThat(actual).hasSameSizeAs(expected);
            assertThat(actual.stream().filter(row -> !expected.contains(row)).limit(3)).isEmpty();
        }
        assertThat(memory.used()).isZero();
    }

    private static List<Object> expectedRow(List<Object> key, List<List<Object>> rows, int measured) {
        List<Object> values =
                rows.stream().map(row -> row.get(measured)).filter(Objects::nonNull).sorted(ValueOrder::compare)
                        .toList();
        List<List<Object>> byTime = rows.stream()
                .sorted(Comparator.<List<Object>, Long>comparing(row -> (Long) row.getFirst())
                        .thenComparing(row -> row.get(measured), ValueOrder::compare))
                .toList();
        List<Object> result = new ArrayList<>(key);
        Collections.addAll(result, (long) rows.size(), (long) values.size(),
                rows.stream().mapToLong(row -> (Long) row.getFirst()).sum(),
                values.isEmpty() ? null : values.getFirst(), values.isEmpty() ? null : values.getLast(),
                byTime.getFirst().get(measured), byTime.getLast().get(measured));
        return result;
    }

    @Test
    void moreGroupsThanFitTheCacheAreEachGivenOnce() {
        int distinct = 400_000;
        long[] keys = LongStream.range(0, 3L * distinct).map(row -> row % distinct * 1_000_003).toArray();
        Expr key = new Expr.Column(0, DataType.LONG);

        List<List<Object>> rows = run(new LongVector(keys, null, keys.length), List.of(key), Aggregates.call("count"));

        assertThat(rows).hasSize(distinct).allMatch(row -> row.get(1).equals(3L));
    }

    @ParameterizedTest
    @ValueSource(longs = {3 << 20, 1 << 28})
    void manyStoredStringsAreEachGivenOnceWhetherOrNotTheirSegmentsOverlap(long memoryBytes) {
        Random random = new Random(1);
        List<Field> fields = List.of(Field.TIME, new Field("text", DataType.STRING));
        Map<Object, Long> expected = new HashMap<>();
        List<SegmentSlice> slices = new ArrayList<>();
        for (String prefix : List.of("b", "b", "é", "", "a")) {
            int rows = prefix.equals("a") ? 40 : 90_000;
            List<Object> text = random.ints(rows, 0, 400_000)
                    .<Object>mapToObj(number -> number % 50 == 0 ? null : prefix + (number % 70 == 1 ? "" : number))
                    .toList();
            text.forEach(value -> expected.merge(value, 1L, Long::sum));
            Segment segment = StoredTable.write(folder.resolve("s" + slices.size()), fields,
                    List.of(RandomColumns.ascendingTimes(rows, random), text)).segment();
            slices.add(new SegmentSlice(segment, List.of(Interval.ETERNITY)));
        }
        Plan.Scan scan = new Plan.Scan("t", fields, Expr.Literal.TRUE);
        Plan.Aggregate plan = new Plan.Aggregate(scan, scan.columns().subList(1, 2), List.of(Aggregates.call("count")));

        Map<Object, Object> actual = new HashMap<>();
        try (Engine engine = new Engine(folder, 2, new MemoryBudget(memoryBytes, 1 << 29), Batch.MAX_ROWS);
                Execution execution = engine.start()) {
            collect(HashAggregation.run(plan, TableScan.open(scan, slices, execution), execution), execution)
                    .forEach(row -> assertThat(actual.put(row.get(0), row.get(1))).isNull());
        }

        assertThat(actual.equals(expected)).isTrue();
    }

    @Test
    void aSumMayPassTheLimitsOfALongOnItsWay() {
        assertThat(total("sum", DataType.LONG, Long.MAX_VALUE, 5L, -10L)).isEqualTo(Long.MAX_VALUE - 5);
    }

    @Test
    void aSumThatDoesNotFitIsAnErrorButItsAverageIsNot() {
        assertThatThrownBy(() -> total("sum", DataType.LONG, Long.MAX_VALUE, 1L)).hasMessageContaining("overflows");
        assertThat(total("avg", DataType.LONG, Long.MAX_VALUE, Long.MAX_VALUE)).isEqualTo(0x1p63);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theAverageOfHugeNumbersIsRight(int seed) {
        Random random = new Random(seed);
        Long[] values = random.longs(1 + random.nextInt(5000)).map(value -> seed % 2 == 0 ? value : value >>> 1)
                .boxed().toArray(Long[]::new);
        double sum = Stream.of(values).map(BigInteger::valueOf).reduce(BigInteger.ZERO, BigInteger::add).doubleValue();

        assertThat((Double) total("avg", DataType.LONG, (Object[]) values))
                .isCloseTo(sum / values.length, withinPercentage(1e-10));
    }

    @Test
    void wholeBlocksAreSummedFromTheirHeadersAsTheirRowsWouldBe() {
        Random random = new Random(1);
        List<Object> cents = random.longs(5000, -900, 9000).<Object>mapToObj(n -> n % 3 == 0 ? null : n).toList();
        List<Object> prices = cents.stream().<Object>map(n -> n == null ? null : (Long) n / 100.0).toList();
        List<Field> fields =
                List.of(Field.TIME, new Field("cents", DataType.LONG), new Field("price", DataType.DOUBLE));
        Segment segment = StoredTable.write(
                folder.resolve("s"), fields, List.of(RandomColumns.ascendingTimes(5000, random), cents, prices))
                        .segment();
        Plan.Scan scan = new Plan.Scan("t", fields, Expr.Literal.TRUE);
        List<AggregateCall> calls = Stream.of(1, 2).flatMap(column -> Stream.of("count", "sum", "min", "max")
                .map(function -> Aggregates.call(function, scan.columns().get(column)))).toList();
        LongSummaryStatistics all =
                cents.stream().filter(Objects::nonNull).mapToLong(n -> (Long) n).summaryStatistics();

        try (Engine engine = new Engine(folder); Execution execution = engine.start()) {
            RowSource rows =
                    TableScan.open(scan, List.of(new SegmentSlice(segment, List.of(Interval.ETERNITY))), execution);
            List<Object> totals = collect(
                    HashAggregation.run(new Plan.Aggregate(scan, List.of(), calls), rows, execution), execution)
                            .getFirst();

            assertThat(totals.subList(0, 5))
                    .containsExactly(all.getCount(), all.getSum(), all.getMin(), all.getMax(), all.getCount());
            assertThat((Double) totals.get(5)).isCloseTo(all.getSum() / 100.0, withinPercentage(1e-10));
            assertThat(totals.subList(6, 8)).containsExactly(all.getMin() / 100.0, all.getMax() / 100.0);
        }
    }

    @Test
    void varianceStaysExactFarFromZero() {
        assertThat(total("var_samp", DataType.DOUBLE, 1e12 + 1, 1e12 + 2, null, 1e12 + 3)).isEqualTo(1.0);
        assertThat(total("var_samp", DataType.DOUBLE, 4.0)).isNull();
        assertThat(total("stddev_pop", DataType.DOUBLE, 1.0, 5.0)).isEqualTo(2.0);
    }

    @Test
    void noRowsGiveOneRowOfEmptyResults() {
        assertThat(total("count", DataType.LONG)).isEqualTo(0L);
        assertThat(total("sum", DataType.DOUBLE)).isNull();
        assertThat(total("bit_and", DataType.LONG)).isNull();
    }

    @Test
    void aSingleValueRefusesASecondRow() {
        assertThat(total("single_value", DataType.STRING, "a")).isEqualTo("a");
        assertThatThrownBy(() -> total("single_value", DataType.STRING, "a", "a"))
                .hasMessageContaining("more than one");
    }

    private Object total(String function, DataType type, Object... values) {
        AggregateCall call = Aggregates.call(function, new Expr.Column(0, type));
        return run(Vector.of(type, Arrays.asList(values)), List.of(), call).getFirst().getFirst();
    }

    private List<List<Object>> run(Vector column, List<Expr> keys, AggregateCall call) {
        try (Engine engine = new Engine(folder); Execution execution = engine.start()) {
            Plan.Aggregate plan = new Plan.Aggregate(new Plan.Input("rows", List.of()), keys, List.of(call));
            RowSource input = RowSource.of(List.of(Batch.of(List.of(column), column.size(), Scratch.HEAP)));
            return collect(HashAggregation.run(plan, input, execution), execution);
        }
    }

    private static List<List<Object>> collect(RowSource source, Execution execution) {
        List<List<Object>> rows = new ArrayList<>();
        execution.stream(source, batch -> rows.addAll(IntStream.range(0, batch.size()).mapToObj(batch::row).toList()));
        return rows;
    }
}
