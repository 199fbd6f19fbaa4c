package dev.rowan.planner.optimize;

import static dev.rowan.engine.function.Functions.call;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.Plans;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The shapes that the rules give. That they keep a plan's rows is tested on real segments, in the segment service. */
class OptimizerTest implements Catalog {
    private static final List<Field> FIELDS = List.of(
            Field.TIME,
            new Field("n", DataType.LONG),
            new Field("s", DataType.STRING),
            new Field("tags", DataType.MULTI_STRING));
    private static final Plan BIG = new Plan.Scan("big", FIELDS, Expr.Literal.TRUE);
    private static final Plan SMALL = new Plan.Scan("small", FIELDS, Expr.Literal.TRUE);
    private static final Expr TIME = number(0);
    private static final Expr N = number(1);
    private static final Expr S = BIG.columns().get(2);
    private static final Expr TAGS = BIG.columns().get(3);
    private static final AggregateCall COUNT = Aggregates.call("count");

    @Test
    void aDashboardQueryBecomesOneNarrowScanOneAggregationAndATopN() {
        Plan rows = new Plan.Project(
                new Plan.Filter(BIG, call(">=", TIME, Expr.of(5L))), List.of(S, call("*", N, Expr.of(2L)), TAGS));
        AggregateCall sum = Aggregates.call("sum", number(1));
        Plan groups = new Plan.Aggregate(rows, rows.columns().subList(0, 1), List.of(COUNT, sum, sum));
        Plan having = new Plan.Filter(groups, call("!=", groups.columns().getFirst(), Expr.of("x")));
        Plan shown = new Plan.Project(having, List.of(number(2), number(3)));
        Plan sorted = new Plan.Sort(shown, List.of(SortKey.of(1, true)), Plan.NO_LIMIT);

        assertOptimized(new Plan.Limit(sorted, 0, 10), """
                Sort [$1 DESC] limit=10
                  Project [$1, $1]
                    Aggregate by [$2] [sum(($1 * 2))]
                      Scan big [__time, n, s] where (($0 >= 5) && ($2 != 'x'))
                """);
    }

    @Test
    void aFilterOnAMultiValueKeyStaysAboveTheGrouping() {
        Plan groups = new Plan.Aggregate(BIG, List.of(TAGS), List.of(COUNT));

        assertOptimized(new Plan.Filter(groups, call("==", groups.columns().getFirst(), Expr.of("a"))), """
                Filter ($0 == 'a')
                  Aggregate by [$1] [count()]
                    Unnest $0 keeping empty
                      Scan big [tags]
                """);
    }

    @Test
    void aFilteredCrossJoinGetsKeysAndHoldsItsSmallerSide() {
        Plan pairs = new Plan.Join(Plan.JoinKind.INNER, SMALL, BIG, List.of(), Expr.Literal.TRUE);
        Plan joined = new Plan.Filter(pairs, call("&&", call("==", number(5), N), call("<", TIME, Expr.of(9L))));

        assertOptimized(new Plan.Aggregate(joined, List.of(), List.of(COUNT)), """
                Aggregate by [] [count()]
                  Join INNER on [$0 = $0]
                    Scan big [n]
                    Project [$1]
                      Scan small [__time, n] where ($0 < 9)
                """);
    }

    @Test
    void tablesThatAreListedBeforeTheOneThatLinksThemAreNotMultiplied() {
        Plan two = new Plan.Join(Plan.JoinKind.INNER, SMALL, SMALL, List.of(), Expr.Literal.TRUE);
        Plan three = new Plan.Join(Plan.JoinKind.INNER, two, BIG, List.of(), Expr.Literal.TRUE);
        Plan linked = new Plan.Filter(three, call("&&", call("==", N, number(9)), call("==", number(4), number(8))));

        assertOptimized(new Plan.Project(linked, List.of(N, number(5), number(9))), """
                Project [$0, $4, $2]
                  Join INNER on [$1 = $0]
                    Project [$2, $0, $1]
                      Join INNER on [$1 = $0]
                        Scan big [__time, n]
                        Scan small [n]
                    Scan small [__time, n]
                """);
    }

    @Test
    void anOuterJoinBecomesInnerOnlyWhereAFilterDropsItsUnmatchedRows() {
        Plan join = new Plan.Join(Plan.JoinKind.LEFT, BIG, SMALL, List.of(), call("==", N, number(5)));

        assertThat(optimized(new Plan.Filter(join, call(">", number(4), Expr.of(0L))))).startsWith("Join INNER");
        assertThat(optimized(new Plan.Filter(join, call("isnull", number(4))))).contains("Join LEFT");
    }

    @Test
    void aBranchOfAUnionThatCannotMatchIsNotRead() {
        Plan union = new Plan.UnionAll(List.of(
                new Plan.Project(BIG, List.of(Expr.of(1L), S)), new Plan.Project(SMALL, List.of(Expr.of(2L), S))));

        assertOptimized(new Plan.Limit(new Plan.Filter(union, call("==", number(0), Expr.of(2L))), 2, 3), """
                Limit offset=2 limit=3
                  UnionAll
                    Project [1, $0]
                      Limit offset=0 limit=5
                        Values [STRING] rows=0
                    Project [2, $0]
                      Limit offset=0 limit=5
                        Scan small [s]
                """);
    }

    @Test
    void callsAndKeysAreSimplified() {
        Expr some = call("case_searched", call("isnull", S), N, Expr.nullOf(DataType.LONG));
        List<AggregateCall> calls = List.of(Aggregates.call("sum", some), Aggregates.call("max", N).asDistinct());

        assertOptimized(new Plan.Aggregate(BIG, List.of(call("-", TIME, Expr.of(1L)), TIME), calls), """
                Project [($0 - 1), $0, $1, $2]
                  Aggregate by [$0] [sum($1) where isnull($2), max($1)]
                    Scan big [__time, n, s]
                """);
    }

    @Test
    void distinctValuesAreGroupedApartFromTheOtherCalls() {
        List<AggregateCall> calls = List.of(Aggregates.call("count", S).asDistinct(), Aggregates.call("sum", N));

        assertThat(optimized(new Plan.Aggregate(BIG, List.of(TIME), calls)))
                .contains("Aggregate by [$0, $2] []", "Aggregate PARTIAL by [$0] [sum($1)]", "merge_states($2");
    }

    @Test
    void sumsOfOneColumnPlusConstantsShareASumAndACount() {
        List<AggregateCall> calls = List.of(
                Aggregates.call("sum", call("+", N, Expr.of(1))), Aggregates.call("sum", call("+", N, Expr.of(2))));

        assertThat(optimized(new Plan.Aggregate(BIG, List.of(), calls))).contains("[sum($0), count($0)]");
    }

    @Test
    void projectionsThatEachDoubleAnExpressionDoNotMultiplyIt() {
        Plan plan = BIG;
        for (int level = 0; level < 60; level++) {
            plan = new Plan.Project(plan, List.of(call("+", number(0), number(0))));
        }

        assertThat(optimized(new Plan.Filter(plan, call(">", number(0), Expr.of(0L))))).hasSizeLessThan(20_000);
    }

    @Test
    void mergedProjectionsStayWithinTheLimitOnNesting() {
        Plan plan = BIG;
        for (int level = 0; level < Functions.MAX_DEPTH + 50; level++) {
            plan = new Plan.Project(plan, List.of(call("bitwisecomplement", number(0))));
        }
        Expr both = call("&&", call(">", number(0), Expr.of(0L)), call("<", number(0), Expr.of(9L)));

        Plan merged = Optimizer.optimize(new Plan.Filter(plan, both), this);

        assertThat(Plans.find(merged, Plan.Project.class)).hasSizeBetween(3, 5);
    }

    private static Expr number(int column) {
        return new Expr.Column(column, DataType.LONG);
    }

    private void assertOptimized(Plan plan, String expected) {
        assertThat(optimized(plan)).isEqualTo(expected);
    }

    private String optimized(Plan plan) {
        return PlanPrinter.print(Optimizer.optimize(plan, this));
    }

    @Override
    public List<String> tableNames() {
        return List.of("big", "small");
    }

    @Override
    public Optional<Table> table(String name) {
        long rows = name.equals("big") ? 1_000_000 : 1000;
        SegmentRef segment = new SegmentRef(name, name, Interval.ETERNITY, List.of(Interval.ETERNITY), 0, 0, rows, 0);
        return Optional.of(new Table(name, 1, FIELDS, Set.of(), List.of(segment)));
    }
}
