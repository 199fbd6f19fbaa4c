package dev.rowan.engine.scan;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.array.Lambdas;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.segment.ValueRanges;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A scan's filter, cut into terms by how each can be answered. It is worked out once, and serves every segment. */
final class ScanFilter {
    private final List<Term> terms = new ArrayList<>();

    /** A condition that every row must meet. Any term can also be evaluated on the rows themselves. */
    sealed interface Term {
        Expr condition();
    }

    sealed interface OnNumbers extends Term {
        int column();
    }

    record OnLongs(Expr condition, int column, ValueRanges values) implements OnNumbers {}

    record OnDecimals(Expr condition, int column, DecimalCondition codes) implements OnNumbers {}

    /** On a multi-value column, it holds where {@code strings} does for any value. */
    record OnText(Expr condition, int column, StringCondition strings) implements Term {}

    record OnRows(Expr condition) implements Term {}

    /** Leaves out the terms that {@link TimeRanges} answers in full. */
    ScanFilter(Plan.Scan scan) {
        for (Expr condition : TimeRanges.otherTerms(scan)) {
            BitSet columns = condition.columns();
            int column = columns.nextSetBit(0);
            if (columns.cardinality() != 1) {
                terms.add(new OnRows(condition));
            } else if (scan.fields().get(column).type().equals(DataType.STRING)) {
                terms.add(new OnText(condition, column, new StringCondition(condition)));
            } else if (condition instanceof Expr.Call(String function, List<Expr> arguments, _)
                    && function.equals("mv_any") && arguments.get(1) instanceof Expr.Column
                    && arguments.get(0) instanceof Expr.Lambda test && test.columns().isEmpty()) {
                Expr onValue = Lambdas.apply(test, List.of(new Expr.Column(0, DataType.STRING)));
                terms.add(new OnText(condition, column, new StringCondition(onValue)));
            } else {
                addOnNumbers(condition, new Expr.Column(column, scan.fields().get(column).type()));
            }
        }
    }

    /** Joins the two ends of a BETWEEN, so that the column is read once. */
    private void addOnNumbers(Expr condition, Expr.Column column) {
        Term term = onNumbers(condition, column);
        for (int i = 0; i < terms.size() && term instanceof OnNumbers; i++) {
            if (terms.get(i) instanceof OnNumbers earlier && earlier.column() == column.index()) {
                Expr both = new Expr.Call("&&", List.of(earlier.condition(), condition), DataType.LONG);
                terms.set(i, onNumbers(both, column));
                return;
            }
        }
        terms.add(term);
    }

    private static Term onNumbers(Expr condition, Expr.Column column) {
        if (column.type().isFloatingPoint()) {
            DecimalCondition codes = DecimalCondition.of(condition, column);
            return codes == null ? new OnRows(condition) : new OnDecimals(condition, column.index(), codes);
        }
        ValueRanges values = LongConditions.rangesOf(condition, column.index());
        return values == null ? new OnRows(condition) : new OnLongs(condition, column.index(), values);
    }

    List<Term> terms() {
        return terms;
    }
}
