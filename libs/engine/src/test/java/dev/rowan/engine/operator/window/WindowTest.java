package dev.rowan.engine.operator.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.plan.WindowCall;
import dev.rowan.engine.testing.PlanTester;
import dev.rowan.engine.testing.TestRows;
import dev.rowan.engine.type.DataType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.DoubleSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WindowTest {
    private static final Expr NUMBER = new Expr.Column(2, DataType.LONG);
    private static final Expr TEXT = new Expr.Column(3, DataType.STRING);
    private static final Expr FLAG = new Expr.Column(4, DataType.LONG);
    private static final double UNBOUNDED = Double.POSITIVE_INFINITY;

    @TempDir
    Path folder;

    @Test
    void positionalFunctionsAgreeWithTheirDefinitions() {
        for (int seed = 0; seed < 300; seed++) {
            check(seed, seed % 2 == 0 ? PlanTester.TINY_MEMORY : PlanTester.AMPLE_MEMORY, WindowTest::positional);
        }
    }

    @Test
    void aggregatesAgreeWithAggregatingEachFrameAfresh() {
        for (int seed = 0; seed < 300; seed++) {
            check(seed, seed % 2 == 0 ? PlanTester.TINY_MEMORY : PlanTester.AMPLE_MEMORY, WindowTest::aggregated);
        }
    }

    @Test
    void theFirstRanksAreTheSameWhenTheOtherRowsAreDroppedEarly() {
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed * 7919L);
            DataType orderType = random.nextBoolean() ? DataType.LONG : DataType.DOUBLE;
            List<DataType> types = List.of(DataType.STRING, orderType, DataType.LONG, DataType.STRING, DataType.LONG);
            PlanTester tester = new PlanTester(folder, PlanTester.AMPLE_MEMORY, random.nextLong());
            WindowCall place = new WindowCall.Positional(
                    random.nextBoolean() ? WindowCall.Kind.RANK : WindowCall.Kind.ROW_NUMBER, List.of(), false,
                    WindowCall.Frame.WHOLE_PARTITION, DataType.LONG);
            Plan window = new Plan.Window(tester.input(types, rows(random, orderType)),
                    seed % 5 == 0 ? List.of() : List.of(0),
                    List.of(new SortKey(1, random.nextBoolean(), random.nextBoolean()), SortKey.of(3, true)),
                    List.of(place));
            long last = 1L + random.nextInt(9);
            Plan first = new Plan.Filter(window, Functions.call("<=", window.columns().getLast(), Expr.of(last)));

            assertThat(TestRows.counted(tester.rows(first))).as("seed %d", seed).isEqualTo(TestRows.counted(
                    tester.rows(window).stream().filter(row -> (Long) row.getLast() <= last).toList()));
        }
    }

    private void check(int seed, long memory, BiFunction<Random, WindowCall.Frame, WindowCall> kinds) {
        Random random = new Random(seed * 7919L);
        DataType orderType = random.nextBoolean() ? DataType.LONG : DataType.DOUBLE;
        List<DataType> types = List.of(DataType.STRING, orderType, DataType.LONG, DataType.STRING, DataType.LONG);
        List<List<Object>> rows = rows(random, orderType);
        List<Integer> partitionBy = random.nextInt(4) == 0 ? List.of() : List.of(0);
        List<SortKey> orderBy = List.of(new SortKey(1, random.nextBoolean(), random.nextBoolean()), SortKey.of(3, true))
                .subList(0, (random.nextInt(5) + 2) / 3);
        List<WindowCall> calls = Stream.generate(() -> kinds.apply(random, frame(random, orderBy.size() == 1)))
                .limit(1 + random.nextInt(3))
                .toList();
        List<List<Object>> expected = new ArrayList<>();
        for (List<List<Object>> partition : rows.stream()
                .sorted(TestRows.order(orderBy))
                .collect(Collectors.groupingBy(row -> partitionBy.stream().map(row::get).toList()))
                .values()) {
            for (int row = 0; row < partition.size(); row++) {
                expected.add(new ArrayList<>(partition.get(row)));
                for (WindowCall call : calls) {
                    expected.getLast().add(new NaiveWindow(partition, orderBy).value(call, row));
                }
            }
        }
        PlanTester tester = new PlanTester(folder, memory, random.nextLong());
        Plan window = new Plan.Window(tester.input(types, rows), partitionBy, orderBy, calls);

        assertThat(TestRows.counted(random.nextBoolean() ? tester.rows(window) : tester.drained(window)))
                .as("seed %d: %s", seed, window)
                .isEqualTo(TestRows.counted(expected));
    }

    private static List<List<Object>> rows(Random random, DataType orderType) {
        int partitions = 1 << random.nextInt(6);
        int keys = 2 << random.nextInt(8);
        UnaryOperator<Object> orNull = value -> random.nextInt(7) == 0 ? null : value;
        return Stream.generate(() -> TestRows.row(
                        orNull.apply("p" + random.nextInt(partitions)),
                        orNull.apply(orderType.equals(DataType.LONG)
                                ? (Object) random.nextLong(keys)
                                : (Object) (random.nextInt(keys) / 4.0)),
                        orNull.apply(random.nextLong(-9, 30)),
                        orNull.apply("t" + random.nextInt(12)),
                        orNull.apply(random.nextLong(2))))
                .limit(random.nextInt(250))
                .toList();
    }

    private static WindowCall.Frame frame(Random random, boolean rangesHaveOffsets) {
        boolean byRows = random.nextBoolean();
        DoubleSupplier offset = () -> {
            double rows = random.nextInt(3) == 0 ? 0 : random.nextLong(-40, 40) >> random.nextInt(5);
            return byRows ? rows : rangesHaveOffsets ? rows / 2 + 0.0 : 0;
        };
        double first = offset.getAsDouble();
        double second = offset.getAsDouble();
        return new WindowCall.Frame(
                byRows,
                random.nextInt(3) == 0 ? -UNBOUNDED : Math.min(first, second),
                random.nextInt(4) == 0 ? UNBOUNDED : Math.max(first, second));
    }

    private static WindowCall positional(Random random, WindowCall.Frame frame) {
        List<WindowCall.Kind> kinds = List.of(WindowCall.Kind.values());
        WindowCall.Kind kind = kinds.get(random.nextInt(kinds.size()));
        Expr value = random.nextBoolean() ? NUMBER : TEXT;
        Expr fallback = value.equals(NUMBER) ? FLAG : Expr.of("none");
        List<Expr> arguments = switch (kind) {
            case ROW_NUMBER, RANK, DENSE_RANK, PERCENT_RANK, CUME_DIST -> List.of();
            case NTILE -> List.of(Expr.of(random.nextLong(1, 12)));
            case LAG, LEAD -> List.of(value, Expr.of(random.nextLong(4)), fallback).subList(0, random.nextInt(1, 4));
            case FIRST_VALUE, LAST_VALUE -> List.of(value);
            case NTH_VALUE -> List.of(value, Expr.of(random.nextLong(1, 5)));
        };
        DataType type = switch (kind) {
            case ROW_NUMBER, RANK, DENSE_RANK, NTILE -> DataType.LONG;
            case PERCENT_RANK, CUME_DIST -> DataType.DOUBLE;
            case LAG, LEAD, FIRST_VALUE, LAST_VALUE, NTH_VALUE -> value.type();
        };
        return new WindowCall.Positional(kind, arguments, random.nextBoolean(), frame, type);
    }

    private static WindowCall aggregated(Random random, WindowCall.Frame frame) {
        List<AggregateCall> calls = List.of(
                Aggregates.call("count"),
                Aggregates.call("count", TEXT).asDistinct(),
                Aggregates.call("sum", NUMBER),
                Aggregates.call("sum", NUMBER).asDistinct(),
                Aggregates.call("min", TEXT),
                Aggregates.call("max", NUMBER));
        boolean showsOrder = frame.byRows() && Double.isFinite(frame.end()) && random.nextInt(3) == 0;
        AggregateCall call = showsOrder ? Aggregates.call("array_agg", TEXT) : calls.get(random.nextInt(calls.size()));
        return new WindowCall.Aggregated(random.nextInt(3) == 0 ? call.withFilter(FLAG) : call, frame);
    }

    @Test
    void wideFramesOverALargePartitionAreExact() {
        int size = 40_000;
        int width = 9000;
        Expr number = new Expr.Column(0, DataType.LONG);
        Expr residue = new Expr.Column(1, DataType.LONG);
        PlanTester tester = new PlanTester(folder, PlanTester.AMPLE_MEMORY, 0);
        Plan input = tester.input(
                List.of(DataType.LONG, DataType.LONG),
                LongStream.range(0, size).mapToObj(n -> TestRows.row(n, n % 5000)).toList());
        WindowCall.Frame sliding = new WindowCall.Frame(true, -width, 0);
        List<WindowCall> calls = List.of(
                new WindowCall.Aggregated(Aggregates.call("sum", number), new WindowCall.Frame(false, -UNBOUNDED, 0)),
                new WindowCall.Aggregated(Aggregates.call("min", number), sliding),
                new WindowCall.Aggregated(Aggregates.call("count", residue).asDistinct(), sliding));

        assertThat(tester.rows(new Plan.Window(input, List.of(), List.of(SortKey.of(0, false)), calls)))
                .isEqualTo(LongStream.range(0, size)
                        .mapToObj(n -> TestRows.row(
                                n, n % 5000, n * (n + 1) / 2, Math.max(0, n - width), Math.min(n + 1, 5000)))
                        .toList());
    }

    @Test
    void aPartitionLargerThanMemoryStreamsThroughRunningAndWholeAggregates() {
        int size = 200_000;
        Expr number = new Expr.Column(0, DataType.LONG);
        AggregateCall sum = Aggregates.call("sum", number);
        PlanTester tester = new PlanTester(folder, 1 << 18, 0).withMemoryLimit(1 << 20);
        Plan input = tester.input(List.of(DataType.LONG), LongStream.range(0, size).mapToObj(TestRows::row).toList());
        Plan totals = new Plan.Window(
                input, List.of(), List.of(), List.of(new WindowCall.Aggregated(sum, WindowCall.Frame.WHOLE_PARTITION)));
        List<WindowCall> calls = List.of(
                new WindowCall.Aggregated(sum, new WindowCall.Frame(false, -UNBOUNDED, 0)),
                new WindowCall.Positional(
                        WindowCall.Kind.LAG, List.of(number), false, WindowCall.Frame.WHOLE_PARTITION, DataType.LONG));

        assertThat(tester.rows(new Plan.Window(totals, List.of(), List.of(SortKey.of(0, false)), calls)))
                .isEqualTo(LongStream.range(0, size)
                        .mapToObj(n -> TestRows.row(n, size * (size - 1L) / 2, n * (n + 1) / 2, n == 0 ? null : n - 1))
                        .toList());
    }

    @Test
    void rowsThatShareNoFrameAreNeverAddedTogether() {
        PlanTester tester = new PlanTester(folder, PlanTester.AMPLE_MEMORY, 0);
        Plan input = tester.input(List.of(DataType.LONG), Collections.nCopies(50, TestRows.row(Long.MAX_VALUE)));
        WindowCall own = new WindowCall.Aggregated(
                Aggregates.call("sum", new Expr.Column(0, DataType.LONG)), new WindowCall.Frame(true, 0, 0));

        assertThat(tester.rows(new Plan.Window(input, List.of(), List.of(), List.of(own))))
                .isEqualTo(Collections.nCopies(50, TestRows.row(Long.MAX_VALUE, Long.MAX_VALUE)));
    }

    @Test
    void aTileCountBelowOneIsRefused() {
        PlanTester tester = new PlanTester(folder, PlanTester.AMPLE_MEMORY, 0);
        Plan input = tester.input(List.of(DataType.LONG), List.of(TestRows.row(1L)));
        WindowCall tiles = new WindowCall.Positional(
                WindowCall.Kind.NTILE, List.of(Expr.of(0)), false, WindowCall.Frame.WHOLE_PARTITION, DataType.LONG);

        assertThatThrownBy(() -> tester.rows(new Plan.Window(input, List.of(), List.of(), List.of(tiles))))
                .isInstanceOf(RowanException.class)
                .hasMessage("NTILE needs at least 1 tile, not [0]");
    }
}
