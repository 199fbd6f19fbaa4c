package dev.rowan.planner.sql.lower;

import com.google.common.base.Enums;
import com.google.common.math.LongMath;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.type.DataType;
import dev.rowan.planner.sql.calcite.LateralUnnest;
import dev.rowan.planner.sql.function.Session;
import dev.rowan.planner.sql.schema.SourceTable;
import dev.rowan.planner.sql.text.LiteralLifter;
import dev.rowan.planner.sql.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Uncollect;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rex.RexLiteral;
import org.jspecify.annotations.Nullable;

/** Turns Calcite's relational tree into a plan with the same columns. Types are the engine's, from the scans up. */
public final class RelationLowering {
    private static final Plan ONE_ROW = new Plan.Values(List.of(), List.of(List.of()));

    private final Session session;
    private final ExpressionLowering expressions;

    public RelationLowering(Session session, LiteralLifter.Lifted lifted) {
        this.session = session;
        this.expressions = new ExpressionLowering(session, lifted, List.of(), List.of(), Map.of());
    }

    public Plan lower(RelNode node) {
        return switch (node) {
            case TableScan scan -> scan.getTable().unwrapOrThrow(SourceTable.class).read(session.catalog());
            case Values values -> values(values);
            case Filter filter -> {
                Plan input = lower(filter.getInput());
                yield new Plan.Filter(input, expressions.over(input.columns()).lower(filter.getCondition()));
            }
            case Project project -> project(project, lower(project.getInput()));
            case Aggregate aggregate -> new AggregateLowering(aggregate, lower(aggregate.getInput()), session).lower();
            case Sort sort -> sort(sort, lower(sort.getInput()));
            case Join join -> join(join, lower(join.getLeft()), lower(join.getRight()));
            case SetOp operation ->
                    SetOperations.lower(operation, operation.getInputs().stream().map(this::lower).toList());
            case Uncollect uncollect -> lateral(ONE_ROW, uncollect, false);
            case LateralUnnest unnest -> lateral(lower(unnest.getInput()), unnest.elements(), unnest.keepsEmpty());
            case Correlate _ -> throw unsupportedCorrelation();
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

    private Plan project(Project project, Plan input) {
        ExpressionLowering scope = expressions.over(input.columns());
        return project.containsOver()
                ? new WindowLowering(input, scope).project(project.getProjects())
                : new Plan.Project(input, scope.lower(project.getProjects()));
    }

    private Plan sort(Sort sort, Plan input) {
        long offset = expressions.rowCount(sort.offset, 0);
        long limit = expressions.rowCount(sort.fetch, Plan.NO_LIMIT);
        List<SortKey> keys = sort.getCollation().getFieldCollations().stream().map(RelationLowering::sortKey).toList();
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
        Plan.JoinKind kind = Enums.getIfPresent(Plan.JoinKind.class, join.getJoinType().name())
                .toJavaUtil()
                .orElseThrow(() -> RowanException.invalid("%s joins are not supported", join.getJoinType()));
        List<DataType> pair = new ArrayList<>(left.types());
        pair.addAll(right.types());
        return new Plan.Join(
                kind, left, right, List.of(), expressions.over(Expr.columnsOf(pair)).lower(join.getCondition()));
    }

    /** Gives the columns of each row of {@code left}, and then those that {@code right} makes from that row. */
    private Plan lateral(Plan left, RelNode right, boolean keepEmpty) {
        List<Expr> outer = left.columns();
        if (right instanceof Values values && values.getTuples().size() == 1) {
            Plan.Values row = (Plan.Values) values(values);
            List<Expr> columns = new ArrayList<>(outer);
            for (int i = 0; i < row.types().size(); i++) {
                columns.add(new Expr.Literal(row.rows().getFirst().get(i), row.types().get(i)));
            }
            return new Plan.Project(left, columns);
        }
        boolean simple = right instanceof Uncollect
                || (right instanceof Project project && !project.containsOver())
                || (right instanceof Filter && !keepEmpty);
        if (!simple) {
            if (outer.isEmpty()) {
                return lower(right);
            }
            throw unsupportedCorrelation();
        }
        Plan input = lateral(left, right.getInput(0), keepEmpty);
        List<Expr> own = input.columns().subList(outer.size(), input.types().size());
        ExpressionLowering scope = expressions.over(own).beside(outer);
        return switch (right) {
            case Filter filter -> new Plan.Filter(input, scope.lower(filter.getCondition()));
            case Project project -> new Plan.Project(input, concat(outer, scope.lower(project.getProjects())));
            default -> {
                if (own.size() != 1 || ((Uncollect) right).withOrdinality) {
                    throw RowanException.invalid("UNNEST takes one array, and has no WITH ORDINALITY");
                }
                Plan unnested = new Plan.Unnest(input, own.getFirst(), keepEmpty);
                yield new Plan.Project(unnested, concat(outer, List.of(unnested.columns().getLast())));
            }
        };
    }

    static RowanException unsupportedCorrelation() {
        return RowanException.invalid("This form of correlated subquery is not supported; write it as a join");
    }

    static List<Expr> concat(List<Expr> first, List<Expr> second) {
        List<Expr> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }
}
