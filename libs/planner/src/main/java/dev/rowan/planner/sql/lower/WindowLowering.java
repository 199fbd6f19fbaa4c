package dev.rowan.planner.sql.lower;

import com.google.common.base.Enums;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.plan.WindowCall;
import dev.rowan.engine.type.DataType;
import dev.rowan.planner.sql.function.Casts;
import dev.rowan.planner.sql.type.SqlErrors;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexVisitorImpl;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.rex.RexWindowExclusion;
import org.jspecify.annotations.Nullable;

/** Lowers a projection that holds window functions: one window operator for each way of partitioning and ordering. */
final class WindowLowering {
    private final ExpressionLowering scope;
    private final Map<RexNode, Expr> values;
    private Plan plan;

    private record Arrangement(List<RexNode> partition, List<RexFieldCollation> order) {}

    WindowLowering(Plan input, ExpressionLowering scope) {
        this.plan = input;
        this.values = new HashMap<>(scope.computed());
        this.scope = scope.with(values);
    }

    Plan project(List<RexNode> projection) {
        Set<RexOver> pending = oversIn(projection);
        while (!pending.isEmpty()) {
            // One window function may be the argument of another, which then waits for it.
            Map<Arrangement, List<RexOver>> ready = new LinkedHashMap<>();
            for (RexOver over : pending) {
                if (values.keySet().containsAll(oversIn(over.operands))) {
                    RexWindow window = over.getWindow();
                    ready.computeIfAbsent(
                            new Arrangement(window.partitionKeys, window.orderKeys), _ -> new ArrayList<>())
                            .add(over);
                }
            }
            ready.forEach(this::addWindow);
            pending.removeAll(values.keySet());
        }
        return new Plan.Project(plan, scope.lower(projection));
    }

    private static Set<RexOver> oversIn(List<RexNode> nodes) {
        Set<RexOver> found = new LinkedHashSet<>();
        new RexVisitorImpl<@Nullable Void>(true) {
            @Override
            public @Nullable Void visitOver(RexOver over) {
                super.visitOver(over);
                found.add(over);
                return null;
            }
        }.visitEach(nodes);
        return found;
    }

    private void addWindow(Arrangement arrangement, List<RexOver> overs) {
        List<Expr> columns = new ArrayList<>(plan.columns());
        List<Integer> partitionBy = new ArrayList<>();
        for (RexNode key : arrangement.partition()) {
            partitionBy.add(indexOf(scope.lower(key), columns));
        }
        List<SortKey> orderBy = new ArrayList<>();
        for (RexFieldCollation key : arrangement.order()) {
            AggregateBinder.Order order = order(key);
            orderBy.add(new SortKey(indexOf(order.value(), columns), order.descending(), order.nullsFirst()));
        }
        AggregateBinder binder = new AggregateBinder(new Plan.Project(plan, columns), scope.session());
        List<WindowCall> calls = new ArrayList<>();
        List<UnaryOperator<Expr>> finishes = new ArrayList<>();
        for (RexOver over : overs) {
            try {
                WindowCall.Kind kind = Enums.getIfPresent(WindowCall.Kind.class, over.getOperator().getName()).orNull();
                if (kind != null) {
                    calls.add(positional(kind, over));
                    finishes.add(UnaryOperator.identity());
                } else {
                    AggregateBinder.Bound bound = binder.bind(
                            over.getOperator().getName(), scope.operands(over.operands), over.isDistinct(),
                            order(over));
                    calls.add(new WindowCall.Aggregated(bound.call(), frame(over.getWindow())));
                    finishes.add(bound.finish());
                }
            } catch (RowanException e) {
                throw SqlErrors.located(e, over.getParserPosition());
            }
        }
        plan = PlanSize.checked(new Plan.Window(binder.input(), partitionBy, orderBy, calls));
        List<Expr> produced = plan.columns();
        for (int i = 0; i < overs.size(); i++) {
            values.put(overs.get(i), finishes.get(i).apply(produced.get(produced.size() - overs.size() + i)));
        }
    }

    /** An aggregate that collects values takes them in the window's order. */
    private List<AggregateBinder.Order> order(RexOver over) {
        return over.isDistinct() ? List.of() : over.getWindow().orderKeys.stream().map(this::order).toList();
    }

    private AggregateBinder.Order order(RexFieldCollation key) {
        boolean nullsFirst = key.getNullDirection() == RelFieldCollation.NullDirection.FIRST;
        return new AggregateBinder.Order(scope.lower(key.left), key.getDirection().isDescending(), nullsFirst);
    }

    private static int indexOf(Expr value, List<Expr> columns) {
        if (!columns.contains(value)) {
            columns.add(value);
        }
        return columns.indexOf(value);
    }

    private WindowCall positional(WindowCall.Kind kind, RexOver over) {
        List<Expr> arguments = scope.lower(over.operands);
        DataType type = switch (kind) {
            case ROW_NUMBER, RANK, DENSE_RANK, NTILE -> DataType.LONG;
            case PERCENT_RANK, CUME_DIST -> DataType.DOUBLE;
            case LAG, LEAD, FIRST_VALUE, LAST_VALUE, NTH_VALUE -> arguments.getFirst().type();
        };
        if (arguments.size() == 3) {
            List<Expr> both =
                    Casts.unify(scope.operands(List.of(over.operands.get(0), over.operands.get(2))), scope.session());
            type = Functions.call("coalesce", both).type();
            arguments.set(0, Functions.cast(both.getFirst(), type));
            arguments.set(2, Functions.cast(both.getLast(), type));
        }
        return new WindowCall.Positional(kind, arguments, over.ignoreNulls(), frame(over.getWindow()), type);
    }

    private WindowCall.Frame frame(RexWindow window) {
        if (window.getExclude() != RexWindowExclusion.EXCLUDE_NO_OTHER) {
            throw RowanException.invalid("EXCLUDE is not supported in a window frame");
        }
        return new WindowCall.Frame(window.isRows(), offset(window.getLowerBound()), offset(window.getUpperBound()));
    }

    private double offset(RexWindowBound bound) {
        if (bound.isCurrentRow()) {
            return 0;
        }
        RexNode offset = bound.getOffset();
        double distance = Double.POSITIVE_INFINITY;
        if (offset != null) {
            if (offset.getType().getSqlTypeName().isYearMonth()
                    || !(scope.lower(offset) instanceof Expr.Literal(Number number, DataType _))
                    || number.doubleValue() < 0) {
                throw RowanException.invalid("A frame's offset must be a number or day-time interval, 0 or more");
            }
            distance = number.doubleValue();
        }
        return bound.isPreceding() && distance > 0 ? -distance : distance;
    }
}
