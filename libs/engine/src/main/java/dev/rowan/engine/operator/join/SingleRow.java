package dev.rowan.engine.operator.join;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.operator.rows.Projection;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A join with one right row, as a scalar subquery gives, is a filter in which that row is constant. */
final class SingleRow {
    private SingleRow() {}

    /** The join's rows, or null where it cannot be run so. */
    static @Nullable RowSource run(Plan.Join join, Function<Plan, RowSource> openLeft, Batch right) {
        boolean filters = join.kind() == Plan.JoinKind.INNER || join.kind() == Plan.JoinKind.SEMI;
        boolean always = join.kind() == Plan.JoinKind.LEFT && join.condition().equals(Expr.Literal.TRUE);
        if (right.size() != 1 || !join.keys().isEmpty() || !(filters || always)) {
            return null;
        }
        List<Expr> pair = new ArrayList<>(join.left().columns());
        for (DataType type : join.right().types()) {
            if (!isScalar(type)) {
                return null;
            }
            pair.add(new Expr.Literal(right.column(pair.size() - join.left().types().size()).get(0), type));
        }
        // Binding again would map a function over multiple values a second time.
        if (!join.condition().columns().stream().allMatch(column -> isScalar(pair.get(column).type()))) {
            return null;
        }
        Expr condition;
        try {
            condition = Functions.simplify(join.condition().replaceColumns(column -> pair.get(column.index())));
        } catch (RowanException _) {
            // Such as a malformed pattern, which is an error only if a row gets that far.
            return null;
        }
        RowSource kept = openLeft.apply(filtered(join.left(), condition));
        return join.kind() == Plan.JoinKind.SEMI ? kept : Projection.of(kept, pair);
    }

    private static boolean isScalar(DataType type) {
        return type.isNumeric() || type.equals(DataType.STRING);
    }

    private static Plan filtered(Plan rows, Expr condition) {
        if (condition.equals(Expr.Literal.TRUE)) {
            return rows;
        }
        return rows instanceof Plan.Scan scan && !scan.external()
                ? scan.where(condition)
                : new Plan.Filter(rows, condition);
    }
}
