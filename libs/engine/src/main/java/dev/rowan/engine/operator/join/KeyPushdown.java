package dev.rowan.engine.operator.join;

import static java.util.Objects.requireNonNull;

import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.operator.rows.Rows;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Vector;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Tells the scan on a join's left side the few keys that the right side has, so that it can use its indexes. */
final class KeyPushdown {
    /** More keys than this seldom rule out enough rows to pay for being tested twice. */
    private static final int MAX_RIGHT_ROWS = 128;

    private KeyPushdown() {}

    /** The join's left side, without some of the rows that it would drop. */
    static Plan narrowLeft(Plan left, JoinSpec spec, Batch rightRows, Execution execution) {
        if (spec.keepsUnmatchedLeft() || rightRows.size() > MAX_RIGHT_ROWS) {
            return left;
        }
        Plan narrowed = left;
        for (Plan.JoinKey key : spec.keys()) {
            DataType type = key.left().type();
            boolean indexable = type.equals(DataType.LONG) || type.equals(DataType.STRING);
            if (indexable && !key.nullsMatch() && key.left() instanceof Expr.Column column) {
                narrowed = narrow(narrowed, column.index(), () -> {
                    Vector keys = Rows.evaluate(key.right(), rightRows, execution);
                    List<Object> values = IntStream.range(0, keys.size())
                            .filter(row -> !keys.isNull(row))
                            .mapToObj(row -> requireNonNull(keys.get(row)))
                            .toList();
                    return new Expr.Literal(values, DataType.arrayOf(type));
                });
            }
        }
        return narrowed;
    }

    private static Plan narrow(Plan plan, int column, Supplier<Expr> keys) {
        if (plan instanceof Plan.Scan scan) {
            return scan.where(Functions.call("in", scan.columns().get(column), keys.get()));
        }
        if (plan instanceof Plan.Filter filter) {
            return new Plan.Filter(narrow(filter.input(), column, keys), filter.condition());
        }
        if (plan instanceof Plan.Project project && project.expressions().get(column) instanceof Expr.Column source) {
            return new Plan.Project(narrow(project.input(), source.index(), keys), project.expressions());
        }
        // Right rows that lose their match come out with a null key, which the join above drops too.
        if (plan instanceof Plan.Join join && column < join.left().types().size()) {
            Plan narrowed = narrow(join.left(), column, keys);
            return new Plan.Join(join.kind(), narrowed, join.right(), join.keys(), join.condition());
        }
        return plan;
    }
}
