package dev.rowan.engine.operator.join;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.testing.PlanTester;
import dev.rowan.engine.testing.RandomRows;
import dev.rowan.engine.testing.TestRows;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.ValueOrder;
import dev.rowan.engine.vector.Batch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HashJoinTest {
    /** Each side has two keys, and then two numbers for conditions. */
    private static final int WIDTH = 4;

    private static final Map<String, IntPredicate> COMPARISONS = new TreeMap<>(Map.of(
            "<", order -> order < 0,
            "<=", order -> order <= 0,
            ">", order -> order > 0,
            ">=", order -> order >= 0,
            "!=", order -> order != 0));

    @TempDir
    Path folder;

    private record Term(String operator, int first, int second) {
        boolean holds(List<Object> pair) {
            Object left = pair.get(first);
            Object right = pair.get(second);
            return left != null && right != null && COMPARISONS.get(operator).test(ValueOrder.compare(left, right));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aJoinInMemoryAgreesWithNestedLoops(Plan.JoinKind kind) {
        for (int seed = 0; seed < 50; seed++) {
            assertThat(check(kind, seed, PlanTester.AMPLE_MEMORY).hasSpilled()).isFalse();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aJoinThatSpillsAgreesWithNestedLoops(Plan.JoinKind kind) {
        assertThat(IntStream.range(0, 25).mapToObj(seed -> check(kind, seed, PlanTester.TINY_MEMORY / 4)).toList())
                .anyMatch(PlanTester::hasSpilled);
    }

    private PlanTester check(Plan.JoinKind kind, int seed, long memory) {
        Random random = new Random(seed * 7919L + kind.name().hashCode());
        RandomRows values = new RandomRows(random);
        List<DataType> types = new ArrayList<>(values.types(2));
        DataType compared = List.of(DataType.LONG, DataType.FLOAT, DataType.STRING).get(random.nextInt(3));
        types.addAll(List.of(compared, compared));
        List<List<Object>> left = values.rows(types, random.nextInt(random.nextInt(5) == 0 ? 2 : 150));
        List<List<Object>> right = values.rows(types, random.nextInt(random.nextInt(5) == 0 ? 2 : 100));
        List<Expr> columns = Expr.columnsOf(types);
        List<Plan.JoinKey> keys = columns.stream()
                .limit(random.nextInt(3))
                .map(column -> new Plan.JoinKey(column, column, random.nextBoolean()))
                .toList();
        List<Term> terms = Stream.generate(() -> term(random)).limit(random.nextInt(3)).toList();
        Expr condition = Functions.and(terms.stream()
                .map(term -> Functions.call(
                        term.operator(),
                        new Expr.Column(term.first(), compared),
                        new Expr.Column(term.second(), compared)))
                .toList());
        PlanTester tester = new PlanTester(folder, memory, random.nextLong());
        Plan join = new Plan.Join(kind, tester.input(types, left), tester.input(types, right), keys, condition);

        assertThat(TestRows.counted(random.nextBoolean() ? tester.rows(join) : tester.drained(join)))
                .as("seed %d", seed)
                .isEqualTo(TestRows.counted(nestedLoops(kind, left, right, pair -> matches(pair, keys, terms))));
        return tester;
    }

    private static Term term(Random random) {
        String operator = List.copyOf(COMPARISONS.keySet()).get(random.nextInt(COMPARISONS.size()));
        int left = 2 + random.nextInt(2);
        int right = WIDTH + 2 + random.nextInt(2);
        return random.nextBoolean() ? new Term(operator, left, right) : new Term(operator, right, left);
    }

    private static boolean matches(List<Object> pair, List<Plan.JoinKey> keys, List<Term> terms) {
        for (int key = 0; key < keys.size(); key++) {
            Object value = pair.get(key);
            if (ValueOrder.compare(value, pair.get(WIDTH + key)) != 0
                    || (value == null && !keys.get(key).nullsMatch())) {
                return false;
            }
        }
        return terms.stream().allMatch(term -> term.holds(pair));
    }

    private static List<List<Object>> nestedLoops(
            Plan.JoinKind kind, List<List<Object>> left, List<List<Object>> right, Predicate<List<Object>> matches) {
        List<Object> nulls = Collections.nCopies(WIDTH, null);
        List<List<Object>> result = new ArrayList<>();
        for (List<Object> row : left) {
            List<List<Object>> pairs = right.stream().map(other -> pair(row, other)).filter(matches).toList();
            result.addAll(switch (kind) {
                case INNER, RIGHT -> pairs;
                case LEFT, FULL -> pairs.isEmpty() ? List.of(pair(row, nulls)) : pairs;
                case SEMI -> pairs.isEmpty() ? List.<List<Object>>of() : List.of(row);
                case ANTI -> pairs.isEmpty() ? List.of(row) : List.<List<Object>>of();
            });
        }
        if (kind == Plan.JoinKind.RIGHT || kind == Plan.JoinKind.FULL) {
            right.stream()
                    .filter(other -> left.stream().noneMatch(row -> matches.test(pair(row, other))))
                    .forEach(other -> result.add(pair(nulls, other)));
        }
        return result;
    }

    private static List<Object> pair(List<Object> left, List<Object> right) {
        List<Object> pair = new ArrayList<>(left);
        pair.addAll(right);
        return pair;
    }

    @Test
    void aLeftJoinKeepsTheOrderOfItsLeftRows() {
        List<DataType> types = List.of(DataType.STRING);
        Expr key = new Expr.Column(0, DataType.STRING);
        PlanTester tester = new PlanTester(folder, PlanTester.AMPLE_MEMORY, 0);
        Plan left = tester.input(types, List.of(TestRows.row("c"), TestRows.row("a"), TestRows.row("b")));
        Plan right = tester.input(types, List.of(TestRows.row("b"), TestRows.row("c")));
        List<Plan.JoinKey> keys = List.of(new Plan.JoinKey(key, key, false));

        assertThat(tester.rows(new Plan.Join(Plan.JoinKind.LEFT, left, right, keys, Expr.Literal.TRUE)))
                .containsExactly(TestRows.row("c", "c"), TestRows.row("a", null), TestRows.row("b", "b"));
    }

    @Test
    void aRangeJoinTriesOnlyTheRangesNearEachValue() {
        List<DataType> types = List.of(DataType.LONG, DataType.LONG);
        Expr value = new Expr.Column(0, DataType.LONG);
        Expr condition = Functions.and(List.of(
                Functions.call(">=", value, new Expr.Column(2, DataType.LONG)),
                Functions.call("<", value, new Expr.Column(3, DataType.LONG))));
        Plan side = new Plan.Input("side", types);
        JoinSpec spec = JoinSpec.of(new Plan.Join(Plan.JoinKind.INNER, side, side, List.of(), condition));
        Batch ranges = TestRows.batch(
                types, LongStream.range(0, 1000).mapToObj(n -> TestRows.row(9990 - 10 * n, 10_000 - 10 * n)).toList());

        new PlanTester(folder, PlanTester.AMPLE_MEMORY, 0).run(execution -> {
            int[] starts = new int[1];
            int[] ends = new int[1];
            JoinTable table = new JoinTable(spec, ranges, execution);
            table.new Finder().find(TestRows.batch(types, List.of(TestRows.row(4321L, 0L))), starts, ends);

            assertThat(ends[0] - starts[0]).isEqualTo(1);
            assertThat(table.rows().row(starts[0])).containsExactly(4320L, 4330L);
        });
    }
}
