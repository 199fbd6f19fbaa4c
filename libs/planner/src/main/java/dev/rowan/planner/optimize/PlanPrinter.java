package dev.rowan.planner.optimize;

import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.Plans;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.plan.WindowCall;
import dev.rowan.engine.type.Field;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Shows a plan for EXPLAIN: one step a line, with its inputs indented below it. {@code $n} is an input's column. */
public final class PlanPrinter {
    private static final int MAX_ITEMS_SHOWN = 10;

    private PlanPrinter() {}

    public static String print(Plan plan) {
        StringBuilder text = new StringBuilder();
        append(plan, 0, text);
        return text.toString();
    }

    private static void append(Plan plan, int depth, StringBuilder text) {
        text.append("  ".repeat(depth)).append(describe(plan)).append('\n');
        for (Plan input : Plans.inputs(plan)) {
            append(input, depth + 1, text);
        }
    }

    private static String describe(Plan plan) {
        return switch (plan) {
            case Plan.Scan scan ->
                    "Scan " + scan.table() + " " + list(scan.fields(), Field::name) + where(scan.filter());
            case Plan.Values values -> "Values " + values.types() + " rows=" + values.rows().size();
            case Plan.Input input -> "Input " + input.name() + " " + input.types();
            case Plan.Filter filter -> "Filter " + show(filter.condition());
            case Plan.Project project -> "Project " + show(project.expressions());
            case Plan.Expand expand -> "Expand " + list(expand.projections(), PlanPrinter::show);
            case Plan.Unnest unnest -> "Unnest " + show(unnest.list()) + (unnest.keepEmpty() ? " keeping empty" : "");
            case Plan.Aggregate(_, var keys, var calls, var step) ->
                    "Aggregate " + (step == Plan.Step.COMPLETE ? "" : step + " ") + "by " + show(keys) + " "
                            + list(calls, PlanPrinter::show);
            case Plan.Sort sort -> "Sort " + list(sort.keys(), PlanPrinter::show) + limit(sort.limit());
            case Plan.Limit limit -> "Limit offset=" + limit.offset() + limit(limit.limit());
            case Plan.Join join ->
                    "Join " + join.kind() + " on " + list(join.keys(), PlanPrinter::show) + where(join.condition());
            case Plan.UnionAll _ -> "UnionAll";
            case Plan.Window window -> "Window by " + list(window.partitionBy(), column -> "$" + column) + " order "
                    + list(window.orderBy(), PlanPrinter::show) + " " + list(window.calls(), PlanPrinter::show);
        };
    }

    private static String limit(long limit) {
        return limit == Plan.NO_LIMIT ? "" : " limit=" + limit;
    }

    private static String where(Expr condition) {
        return condition.equals(Expr.Literal.TRUE) ? "" : " where " + show(condition);
    }

    private static String show(SortKey key) {
        String nulls = key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST";
        return "$" + key.column() + (key.descending() ? " DESC" : "")
                + (key.nullsFirst() == key.descending() ? nulls : "");
    }

    private static String show(Plan.JoinKey key) {
        return show(key.left()) + (key.nullsMatch() ? " is " : " = ") + show(key.right());
    }

    private static String show(AggregateCall call) {
        return call.function() + "(" + (call.distinct() ? "DISTINCT " : "") + join(call.arguments()) + ")"
                + where(call.filter());
    }

    private static String show(WindowCall call) {
        return switch (call) {
            case WindowCall.Aggregated(var aggregate, var frame) -> show(aggregate) + " " + show(frame);
            case WindowCall.Positional(var kind, var arguments, var ignoreNulls, var frame, _) ->
                    kind + "(" + join(arguments) + ") " + (ignoreNulls ? "IGNORE NULLS " : "") + show(frame);
        };
    }

    private static String show(WindowCall.Frame frame) {
        return (frame.byRows() ? "ROWS " : "RANGE ") + frame.start() + ".." + frame.end();
    }

    private static String show(List<Expr> expressions) {
        return "[" + join(expressions) + "]";
    }

    private static String show(Expr expression) {
        return switch (expression) {
            case Expr.Column column -> "$" + column.index();
            case Expr.Literal literal -> showValue(literal.value());
            case Expr.Variable variable -> variable.name();
            case Expr.Lambda lambda -> "(" + join(lambda.parameters()) + ") -> " + show(lambda.body());
            case Expr.Call(var function, var arguments, _)
                    when arguments.size() > 1 && !Character.isLetter(function.charAt(0)) ->
                    "(" + String.join(" " + function + " ", arguments.stream().map(PlanPrinter::show).toList()) + ")";
            case Expr.Call call -> call.function() + "(" + join(call.arguments()) + ")";
        };
    }

    private static String showValue(@Nullable Object value) {
        return switch (value) {
            case String text -> "'" + text.replace("'", "''") + "'";
            case byte[] bytes -> "<" + bytes.length + " bytes>";
            case Map<?, ?> map -> "<" + map.size() + " entries>";
            case List<?> items when items.size() > MAX_ITEMS_SHOWN -> "<" + items.size() + " values>";
            case List<?> items -> list(items, PlanPrinter::showValue);
            case null, default -> String.valueOf(value);
        };
    }

    private static String join(List<? extends Expr> expressions) {
        return expressions.stream().map(PlanPrinter::show).collect(Collectors.joining(", "));
    }

    private static <T> String list(List<T> items, Function<T, String> show) {
        return items.stream().map(show).collect(Collectors.joining(", ", "[", "]"));
    }
}
