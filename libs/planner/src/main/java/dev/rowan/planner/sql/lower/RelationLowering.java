package dev.rowan.planner.sql.lower;

import com.google.common.base.Enums;
import com.google.common.math.LongMath;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.type.DataType;
import dev.rowan.planner.sql.function.Session;
import dev.rowan.planner.sql.schema.SourceTable;
import dev.rowan.planner.sql.text.LiteralLifter;
import dev.rowan.planner.sql.type.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Uncollect;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Turns Calcite's relational tree into a plan with the same columns. Types are the engine's, from the scans up. */
public final class RelationLowering {
    private final Session session;
    private final ExpressionLowering expressions;

    public RelationLowering(Session session, LiteralLifter.Lifted lifted) {
        this(new ExpressionLowering(session, lifted, List.of(), Map.of(), Map.of()));
    }

    RelationLowering(ExpressionLowering expressions) {
        this.session = expressions.session();
        this.expressions = expressions;
    }

    public Plan lower(RelNode node) {
        return switch (node) {
            case TableScan scan -> scan.getTable().unwrapOrThrow(SourceTable.class).read(session.catalog());
            case Values values -> values(values);
            case Filter filter -> filter(lower(filter.getInput()), filter.getCondition(), filter);
            case Project project -> project(project, lower(project.getInput()));
            case Aggregate aggregate -> new AggregateLowering(aggregate, lower(aggregate.getInput()), session).lower();
            case Sort sort -> sort(sort, lower(sort.getInput()));
            case Join join -> join(join, lower(join.getLeft()), lower(join.getRight()));
            case SetOp operation ->
                    SetOperations.lower(operation, operation.getInputs().stream().map(this::lower).toList());
            case Uncollect uncollect -> {
                Plan input = lower(uncollect.getInput());
                Plan unnested = unnest(uncollect, input, input.columns(), false);
                yield new Plan.Project(unnested, List.of(unnested.columns().getLast()));
            }
            case Correlate correlate -> lateral(correlate, lower(correlate.getLeft()));
            default -> throw RowanException.invalid(
                    "%s is not supported", node.getRelTypeName().replace("Logical", "").toUpperCase(Locale.ROOT));
        };
    }

    private static Plan values(Values values) {
        List<DataType> types = new ArrayList<>();
        values.getRowType().getFieldList().forEach(field -> types.add(SqlType.of(field.getType()).stored()));
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (List<RexLiteral> tuple : values.getTuples()) {
            List<@Nullable Object> row = new ArrayList<>();
            for (RexLiteral cell : tuple) {
                Expr value = Functions.cast(ExpressionLowering.literal(cell), types.get(row.size()));
                row.add(((Expr.Literal) value).value());
            }
            rows.add(row);
        }
        return new Plan.Values(types, rows);
    }

    private Plan filter(Plan input, RexNode condition, RelNode owner) {
        ExpressionLowering scope = expressions.over(input.columns());
        if (!hasSubquery(condition)) {
            return new Plan.Filter(input, scope.lower(condition));
        }
        List<RexNode> terms = condition.getKind() == SqlKind.AND ? ((RexCall) condition).operands : List.of(condition);
        Map<Boolean, List<RexNode>> bySubquery =
                terms.stream().collect(Collectors.partitioningBy(RelationLowering::hasSubquery));
        Plan narrowed = new Plan.Filter(input, Functions.and(scope.lower(bySubquery.getOrDefault(false, List.of()))));
        SubqueryLowering subqueries = new SubqueryLowering(narrowed, owner, scope);
        bySubquery.getOrDefault(true, List.of()).forEach(subqueries::filter);
        return new Plan.Project(subqueries.plan(), input.columns());
    }

    private Plan project(Project project, Plan input) {
        SubqueryLowering subqueries =
                new SubqueryLowering(input, project, expressions.over(input.columns()));
        subqueries.add(project.getProjects());
        return new WindowLowering(subqueries.plan(), subqueries.scope()).project(project.getProjects());
    }

    private Plan sort(Sort sort, Plan input) {
        long offset = expressions.rowCount(sort.offset, 0);
        long limit = expressions.rowCount(sort.fetch, Plan.NO_LIMIT);
        List<SortKey> keys = sort.getCollation().getFieldCollations().stream().map(RelationLowering::sortKey).toList();
        if (offset > 0 || limit != Plan.NO_LIMIT) {
            keys = TieBreaks.added(keys, sort.getInput(), input.types());
        }
        if (keys.isEmpty()) {
            return new Plan.Limit(input, offset, limit);
        }
        Plan sorted = new Plan.Sort(input, keys, LongMath.saturatedAdd(offset, limit));
        return offset == 0 ? sorted : new Plan.Limit(sorted, offset, limit);
    }

    static SortKey sortKey(RelFieldCollation order) {
        boolean descending = order.getDirection().isDescending();
        return switch (order.nullDirection) {
            case FIRST -> new SortKey(order.getFieldIndex(), descending, true);
            case LAST -> new SortKey(order.getFieldIndex(), descending, false);
            case UNSPECIFIED -> SortKey.of(order.getFieldIndex(), descending);
        };
    }

    private Plan join(Join join, Plan left, Plan right) {
        Plan.JoinKind kind = kindOf(join.getJoinType());
        RexNode condition = join.getCondition();
        if (kind == Plan.JoinKind.INNER && hasSubquery(condition)) {
            Plan pairs = new Plan.Join(kind, left, right, List.of(), Expr.Literal.TRUE);
            return filter(pairs, condition, join);
        }
        List<Expr> pair = Expr.columnsOf(Columns.concat(left.types(), right.types()));
        return hasSubquery(condition)
                ? outerJoinOnSubqueries(join, left, right)
                : new Plan.Join(kind, left, right, List.of(), expressions.over(pair).lower(condition));
    }

    /** Each subquery is joined to the side whose columns it is compared with. */
    private Plan outerJoinOnSubqueries(Join join, Plan left, Plan right) {
        RexNode condition = join.getCondition();
        int width = left.types().size();
        SubqueryLowering onLeft = new SubqueryLowering(left, join, expressions.over(left.columns()));
        SubqueryLowering onRight =
                new SubqueryLowering(right, join, expressions.over(Columns.concat(left.columns(), right.columns())));
        for (RexSubQuery subquery : SubqueryLowering.subqueriesIn(List.of(condition))) {
            ImmutableBitSet read = RelOptUtil.InputFinder.bits(subquery.operands, null);
            if (read.length() > width && read.nextSetBit(0) < width) {
                throw RowanException.invalid("In an outer join, a subquery can be compared with only one side");
            }
            (read.length() > width ? onRight : onLeft).add(List.of(subquery));
        }
        int added = onLeft.plan().types().size();
        Map<RexNode, Expr> values = new HashMap<>(onLeft.scope().computed());
        onRight.scope().computed().forEach((subquery, value) -> values.put(subquery, Columns.shift(value, 0, added)));
        List<Expr> pair = new ArrayList<>(left.columns());
        right.columns().forEach(column -> pair.add(Columns.shift(column, 0, added)));
        Expr lowered = expressions.over(pair).with(values).lower(condition);
        Plan joined = new Plan.Join(kindOf(join.getJoinType()), onLeft.plan(), onRight.plan(), List.of(), lowered);
        return new Plan.Project(joined, pair);
    }

    private Plan lateral(Correlate correlate, Plan left) {
        Plan.JoinKind kind = kindOf(correlate.getJoinType());
        ExpressionLowering scope = expressions.over(left.columns());
        RelNode right = correlate.getRight();
        while (right instanceof Project renamed
                && RexUtil.isIdentity(renamed.getProjects(), renamed.getInput().getRowType())) {
            right = renamed.getInput();
        }
        if (right instanceof Uncollect uncollect
                && uncollect.getInput() instanceof Project lists
                && lists.getInput() instanceof Values
                && lists.getProjects().stream().noneMatch(RelationLowering::hasSubquery)) {
            OuterRow row = scope.newOuterRow(correlate.getLeft());
            List<Expr> own = new ArrayList<>(scope.inside(correlate.getVariablesSet(), row).lower(lists.getProjects()));
            own.replaceAll(list -> row.substitute(list, row.values()));
            // As in GROUP BY, a multi-value string without values counts as one null.
            boolean multiValue = lists.getProjects().getFirst() instanceof RexCall call
                    && call.getOperator().getName().equals("MV_TO_ARRAY");
            return unnest(uncollect, left, own, kind == Plan.JoinKind.LEFT || multiValue);
        }
        SubqueryLowering subquery = new SubqueryLowering(left, correlate, scope);
        List<Expr> joined = subquery.lateral(kind, right);
        return new Plan.Project(subquery.plan(), Columns.concat(left.columns(), joined));
    }

    private static Plan unnest(Uncollect uncollect, Plan input, List<Expr> lists, boolean keepEmpty) {
        if (lists.size() != 1 || uncollect.withOrdinality) {
            throw RowanException.invalid("UNNEST takes one array, and has no WITH ORDINALITY");
        }
        return new Plan.Unnest(input, lists.getFirst(), keepEmpty);
    }

    private static Plan.JoinKind kindOf(JoinRelType type) {
        return Enums.getIfPresent(Plan.JoinKind.class, type.name())
                .toJavaUtil()
                .orElseThrow(() -> RowanException.invalid("%s joins are not supported", type));
    }

    private static boolean hasSubquery(RexNode node) {
        return !SubqueryLowering.subqueriesIn(List.of(node)).isEmpty();
    }
}
