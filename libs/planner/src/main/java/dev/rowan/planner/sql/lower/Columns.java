package dev.rowan.planner.sql.lower;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.plan.WindowCall;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.List;

/** Small steps on the columns of plans. */
final class Columns {
    private Columns() {}

    /** A new list, which may be added to. */
    static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        List<T> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }

    /** The expression, after {@code count} columns have been inserted before the one at {@code index}. */
    static Expr shift(Expr expression, int index, int count) {
        return expression.replaceColumns(
                old -> old.index() < index ? old : new Expr.Column(old.index() + count, old.type()));
    }

    static Plan distinct(Plan input) {
        return new Plan.Aggregate(input, input.columns(), List.of());
    }

    /** Adds each row's number in its partition, from 1. */
    static Plan numbered(Plan input, List<Integer> partitionBy, List<SortKey> order) {
        WindowCall number = new WindowCall.Positional(
                WindowCall.Kind.ROW_NUMBER, List.of(), false, WindowCall.Frame.WHOLE_PARTITION, DataType.LONG);
        return new Plan.Window(input, partitionBy, order, List.of(number));
    }
}
