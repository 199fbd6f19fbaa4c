package dev.rowan.planner.sql.lower;

import static dev.rowan.engine.function.Functions.call;

import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.type.DataType;
import dev.rowan.planner.sql.function.Casts;
import dev.rowan.planner.sql.function.Operand;
import dev.rowan.planner.sql.type.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexVisitorImpl;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.jspecify.annotations.Nullable;

/**
 * Joins subqueries to the rows whose expressions hold them. Calcite's own rules for this give wrong answers for
 * {@code = ALL}, and for a correlated aggregate under {@code IN}.
 */
final class SubqueryLowering {
    private static final Expr UNKNOWN = Expr.nullOf(DataType.LONG);

    private final RelNode owner;
    private final Map<RexNode, Expr> values = new HashMap<>();
    private final ExpressionLowering scope;
    private final Plan original;
    private Plan plan;

    /**
     * A lowered subquery, and what it reads of the outer row.
     *
     * @param tested the outer values that are compared with its first columns
     */
    private record Subquery(Plan plan, OuterRow outer, List<Expr> tested) {
        Subquery with(Plan other) {
            return new Subquery(other, outer, tested);
        }
    }

    /**
     * Starts from the outer rows.
     *
     * @param owner the step that holds the subqueries, and gives the names by which they know its input
     */
    SubqueryLowering(Plan input, RelNode owner, ExpressionLowering scope) {
        this.original = input;
        this.plan = input;
        this.owner = owner;
        this.scope = scope.with(values);
    }

    static List<RexSubQuery> subqueriesIn(List<? extends RexNode> nodes) {
        List<RexSubQuery> found = new ArrayList<>();
        new RexVisitorImpl<@Nullable Void>(true) {
            @Override
            public @Nullable Void visitSubQuery(RexSubQuery subquery) {
                visitEach(subquery.operands);
                found.add(subquery);
                return null;
            }
        }.visitEach(nodes);
        return found;
    }

    /** The outer rows, with more columns at their end. */
    Plan plan() {
        return plan;
    }

    /** Lowers expressions over {@link #plan}, once their subqueries have been added. */
    ExpressionLowering scope() {
        return scope;
    }

    void add(List<? extends RexNode> nodes) {
        for (RexSubQuery subquery : subqueriesIn(nodes)) {
            if (!values.containsKey(subquery)) {
                values.put(subquery, valueOf(subquery));
            }
        }
    }

    /** Keeps the rows that meet the condition. Where only true matters, a semi or anti join is enough. */
    void filter(RexNode condition) {
        boolean negated = condition.getKind() == SqlKind.NOT;
        if ((negated ? ((RexCall) condition).operands.getFirst() : condition) instanceof RexSubQuery test
                && (test.getKind() == SqlKind.EXISTS || (test.getKind() == SqlKind.IN && !negated))) {
            add(test.operands);
            joinMatches(negated ? Plan.JoinKind.ANTI : Plan.JoinKind.SEMI, lower(test.rel, test.operands));
        } else {
            add(List.of(condition));
            plan = new Plan.Filter(plan, scope.lower(condition));
        }
    }

    /** Joins a {@code LATERAL} subquery, and gives its columns. */
    List<Expr> lateral(Plan.JoinKind kind, RelNode rows) {
        return join(kind, lower(rows, List.of()), _ -> Expr.Literal.TRUE);
    }

    /** Text that is compared with anything else is converted here, before it is made distinct or ordered. */
    private Subquery lower(RelNode rows, List<RexNode> operands) {
        OuterRow outer = scope.newOuterRow(owner instanceof Join ? owner : owner.getInput(0));
        boolean outerJoin = owner instanceof Join join && join.getJoinType().isOuterJoin();
        Set<CorrelationId> names = outerJoin ? Set.of() : owner.getVariablesSet();
        Plan lowered = new RelationLowering(scope.inside(names, outer)).lower(rows);
        List<Expr> columns = new ArrayList<>(lowered.columns());
        List<Expr> tested = new ArrayList<>();
        for (Operand operand : scope.operands(operands)) {
            int index = tested.size();
            SqlType type = SqlType.of(rows.getRowType().getFieldList().get(index).getType());
            List<Expr> pair = Casts.unify(List.of(operand, new Operand(columns.get(index), type)), scope.session());
            boolean asNumber = pair.getFirst().type().isNumeric() && pair.getLast().type().equals(DataType.STRING);
            tested.add(pair.getFirst());
            columns.set(index, asNumber ? Functions.cast(pair.getLast(), DataType.DOUBLE) : pair.getLast());
        }
        return new Subquery(new Plan.Project(lowered, columns), outer, tested);
    }

    private Expr valueOf(RexSubQuery test) {
        Subquery subquery = lower(test.rel, test.operands);
        return switch (test.getKind()) {
            case SCALAR_QUERY -> scalar(subquery);
            case EXISTS -> hasMatch(subquery);
            case IN -> threeValued(hasMatch(subquery), subquery);
            case SOME ->
                    threeValued(some(subquery, ((SqlQuantifyOperator) test.getOperator()).comparisonKind), subquery);
            default -> throw RowanException.invalid("%s is not supported on a subquery", test.getOperator().getName());
        };
    }

    private Expr scalar(Subquery subquery) {
        Plan rows = subquery.plan();
        while (rows instanceof Plan.Project project) {
            rows = project.input();
        }
        return rows instanceof Plan.Aggregate aggregate && aggregate.keys().isEmpty()
                ? join(Plan.JoinKind.LEFT, subquery, _ -> Expr.Literal.TRUE).getFirst()
                : totals(subquery, Aggregates.call("single_value", subquery.plan().columns())).getFirst();
    }

    private Expr threeValued(Expr found, Subquery subquery) {
        return call("case_searched", found, Expr.Literal.TRUE, hasUnknown(subquery), UNKNOWN, Expr.Literal.FALSE);
    }

    /** But for equality, some value compares so if the least or the greatest one does. */
    private Expr some(Subquery subquery, SqlKind comparison) {
        if (comparison == SqlKind.EQUALS) {
            return hasMatch(subquery);
        }
        if (subquery.tested().size() > 1) {
            throw RowanException.invalid("ANY and ALL compare one value, not a row");
        }
        Expr value = subquery.plan().columns().getFirst();
        String operator = ExpressionLowering.comparison(comparison);
        return Functions.or(totals(subquery, Aggregates.call("min", value), Aggregates.call("max", value)).stream()
                .map(end -> call(operator, subquery.tested().getFirst(), end))
                .toList());
    }

    private Expr hasMatch(Subquery subquery) {
        if (Expr.typesOf(subquery.tested()).contains(DataType.MULTI_STRING)) {
            throw RowanException.invalid("A multi-value string can be IN a subquery only as a plain term of WHERE");
        }
        return call("notnull", joinMatches(Plan.JoinKind.LEFT, subquery).getLast());
    }

    /** Whether the comparison with some row of the subquery is unknown. */
    private Expr hasUnknown(Subquery subquery) {
        List<Expr> columns = subquery.plan().columns();
        if (columns.size() == 1) {
            List<Expr> counts = totals(subquery, Aggregates.call("count"), Aggregates.call("count", columns));
            Expr noValue = call("&&", call("isnull", subquery.tested()), call(">", counts.getFirst(), Expr.of(0)));
            return call("||", noValue, call(">", counts.getFirst(), counts.getLast()));
        }
        if (subquery.outer().values().isEmpty() && columns.size() <= PossibleMatches.MAX_COLUMNS) {
            // This is true of an exact match too, but that is looked at first.
            plan = PlanSize.checked(PossibleMatches.mark(plan, subquery.tested(), subquery.plan()));
            return call("notnull", plan.columns().getLast());
        }
        // Rows are compared pair by pair, in a subquery that is also correlated on the tested values.
        OuterRow outer = subquery.outer().copy();
        List<Expr> variables = subquery.tested().stream().<Expr>map(outer::read).toList();
        Plan rows = Columns.distinct(subquery.plan());
        Plan unknown = new Plan.Filter(rows, call("isnull", allEqual(variables, rows.columns())));
        Expr count = totals(new Subquery(unknown, outer, List.of()), Aggregates.call("count")).getFirst();
        return call(">", count, Expr.of(0));
    }

    /** Joins the distinct rows of the compared columns, with a last column that is never null. */
    private List<Expr> joinMatches(Plan.JoinKind kind, Subquery subquery) {
        List<Expr> compared = subquery.plan().columns().subList(0, subquery.tested().size());
        Plan marked = new Plan.Project(subquery.plan(), Columns.concat(compared, List.of(Expr.Literal.TRUE)));
        return join(kind, subquery.with(Columns.distinct(marked)), found -> allEqual(subquery.tested(), found));
    }

    private static Expr allEqual(List<Expr> tested, List<Expr> found) {
        return Functions.and(
                IntStream.range(0, tested.size()).mapToObj(i -> call("==", tested.get(i), found.get(i))).toList());
    }

    private List<Expr> totals(Subquery subquery, AggregateCall... calls) {
        Plan totals = new Plan.Aggregate(subquery.plan(), List.of(), List.of(calls));
        return join(Plan.JoinKind.LEFT, subquery.with(totals), _ -> Expr.Literal.TRUE);
    }

    /** Gives the subquery's columns, as the condition and the joined plan see them. */
    private List<Expr> join(Plan.JoinKind kind, Subquery subquery, Function<List<Expr>, Expr> condition) {
        Plan right = subquery.plan();
        int width = plan.types().size();
        List<Expr> found = right.columns().stream().map(column -> Columns.shift(column, 0, width)).toList();
        List<Expr> outerValues = subquery.outer().values();
        List<Plan.JoinKey> keys = List.of();
        if (!outerValues.isEmpty()) {
            if (Expr.typesOf(outerValues).contains(DataType.MULTI_STRING)) {
                throw RowanException.invalid("A subquery cannot read a multi-value string of the query around it");
            }
            boolean fromOriginal =
                    outerValues.stream().allMatch(value -> value.columns().length() <= original.types().size());
            Decorrelation decorrelation = new Decorrelation(subquery.outer(), fromOriginal ? original : plan);
            right = decorrelation.rewrite(right);
            keys = decorrelation.keys(outerValues, right);
        }
        plan = PlanSize.checked(new Plan.Join(kind, plan, right, keys, condition.apply(found)));
        return found;
    }
}
