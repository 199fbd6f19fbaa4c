package dev.rowan.engine.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.testing.PlanTester;
import dev.rowan.engine.testing.RandomRows;
import dev.rowan.engine.testing.TestRows;
import dev.rowan.engine.type.DataType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlanRunnerTest {
    private static final List<DataType> ONE_LONG = List.of(DataType.LONG);
    private static final Expr NUMBER = new Expr.Column(0, DataType.LONG);

    @TempDir
    Path folder;

    private PlanTester tester(int seed) {
        return new PlanTester(folder, PlanTester.AMPLE_MEMORY, seed * 7919L);
    }

    private static List<List<Object>> numbers(long from, long to) {
        return LongStream.range(from, to).mapToObj(TestRows::row).toList();
    }

    @Test
    void aProjectionIsNotComputedForRowsThatALaterFilterDrops() {
        Plan values = new Plan.Values(ONE_LONG, List.of(TestRows.row(1L), TestRows.row(Long.MAX_VALUE)));
        Plan project = new Plan.Project(values, List.of(NUMBER, Functions.call("+", NUMBER, NUMBER)));

        assertThat(tester(0).rows(new Plan.Filter(project, Functions.call("<", NUMBER, Expr.of(5)))))
                .containsExactly(TestRows.row(1L, 2L));
    }

    @Test
    void expandGivesEachRowOnceForEveryProjection() {
        Plan expand = new Plan.Expand(
                new Plan.Values(ONE_LONG, numbers(1, 3)),
                List.of(List.of(NUMBER, Expr.of("a")), List.of(Expr.nullOf(DataType.LONG), Expr.of("b"))));

        assertThat(tester(0).rows(expand))
                .containsExactlyInAnyOrder(
                        TestRows.row(1L, "a"), TestRows.row(2L, "a"), TestRows.row(null, "b"), TestRows.row(null, "b"));
    }

    @Test
    void unnestGivesEveryElementInOrder() {
        for (int seed = 0; seed < 40; seed++) {
            RandomRows values = new RandomRows(new Random(seed * 7919L));
            DataType element = RandomRows.TYPES.get(seed % 5);
            List<DataType> types = List.of(seed % 3 == 0 ? element : DataType.arrayOf(element));
            List<List<Object>> rows = values.rows(types, seed * 80);
            boolean keepEmpty = seed % 2 == 0;
            List<List<Object>> expected = new ArrayList<>();
            for (List<Object> row : rows) {
                Object value = row.getFirst();
                List<?> list = value instanceof List<?> items ? items : Stream.ofNullable(value).toList();
                (list.isEmpty() && keepEmpty ? Collections.singletonList(null) : list)
                        .forEach(item -> expected.add(TestRows.row(value, item)));
            }
            PlanTester tester = tester(seed);
            Plan input = tester.input(types, rows);

            assertThat(tester.rows(new Plan.Unnest(input, input.columns().getFirst(), keepEmpty))).isEqualTo(expected);
        }
    }

    @Test
    void aLimitOverAUnionKeepsItsRangeOfTheRowsInOrder() {
        for (int seed = 0; seed < 60; seed++) {
            PlanTester tester = tester(seed);
            Plan union = new Plan.UnionAll(Stream.of(numbers(0, 0), numbers(0, 300), numbers(0, 0), numbers(300, 500))
                    .map(rows -> tester.input(ONE_LONG, rows))
                    .toList());
            long offset = seed * 9L;
            long limit = seed % 7 == 1 ? Plan.NO_LIMIT : seed * 37L % 200;

            assertThat(tester.rows(new Plan.Limit(union, offset, limit)))
                    .isEqualTo(numbers(offset, 500).stream().limit(limit).toList());
        }
    }

    @Test
    void aLimitStopsAnEndlessInput() {
        PlanTester tester = tester(0);

        assertThat(tester.rows(new Plan.Limit(tester.input(ONE_LONG, endless(() -> { })), 4, 2)))
                .containsExactly(TestRows.row(1L), TestRows.row(2L));
    }

    @Test
    void cancellingStopsOperatorsThatAreStillReading() {
        List<UnaryOperator<Plan>> operators = List.of(
                input -> new Plan.Sort(input, List.of(SortKey.of(0, false)), 1),
                input -> new Plan.Sort(input, List.of(SortKey.of(0, false)), Plan.NO_LIMIT),
                input -> new Plan.Join(Plan.JoinKind.INNER, input, input, List.of(), Expr.Literal.TRUE),
                input -> new Plan.Window(input, List.of(0), List.of(), List.of()));
        RowanException reason = new RowanException(RowanException.Category.CANCELED, "Stopped");
        for (UnaryOperator<Plan> operator : operators) {
            PlanTester tester = tester(0);
            tester.run(execution -> {
                Plan plan = operator.apply(tester.input(ONE_LONG, endless(() -> execution.cancel(reason))));

                assertThatThrownBy(() -> new PlanRunner(execution, tester).open(plan)).isSameAs(reason);
            });
        }
    }

    private static RowSource endless(Runnable beforeEachBatch) {
        return RowSource.of(1, false, consumer -> _ -> {
            do {
                beforeEachBatch.run();
            } while (consumer.accept(TestRows.batch(ONE_LONG, numbers(0, 3))));
            return false;
        });
    }
}
