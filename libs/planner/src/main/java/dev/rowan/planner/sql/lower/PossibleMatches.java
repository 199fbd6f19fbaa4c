package dev.rowan.planner.sql.lower;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the rows of values that might equal some row of a subquery: in each column the two are equal, or one is null.
 * Each side is repeated for every pattern of nulls that the other could have, with those columns blanked, which makes
 * it a join on equality.
 */
final class PossibleMatches {
    /** There are two to this power patterns. */
    static final int MAX_COLUMNS = 6;

    private PossibleMatches() {}

    /** The outer rows with more columns, of which the last is null where no row might equal the tested values. */
    static Plan mark(Plan outer, List<Expr> tested, Plan rows) {
        List<DataType> types = IntStream.range(0, tested.size())
                .mapToObj(i -> DataType.wider(tested.get(i).type(), rows.types().get(i)))
                .toList();
        Plan asked = new Plan.Aggregate(outer, tested, List.of());
        List<List<Expr>> lefts = new ArrayList<>();
        List<List<Expr>> rights = new ArrayList<>();
        for (int pattern = 0; pattern < 1 << types.size(); pattern++) {
            List<Expr> left = blanked(asked.columns(), types, pattern);
            left.addAll(List.of(Expr.of(pattern), nullPattern(asked.columns())));
            lefts.add(Columns.concat(left, asked.columns()));
            List<Expr> right = blanked(rows.columns(), types, pattern);
            right.addAll(List.of(nullPattern(rows.columns()), Expr.of(pattern)));
            rights.add(right);
        }
        Plan left = new Plan.Expand(asked, lefts);
        Plan right = Columns.distinct(new Plan.Expand(rows, rights));
        int width = right.types().size();
        Plan matched = join(Plan.JoinKind.SEMI, left, left.columns().subList(0, width), right);
        Plan found = new Plan.Aggregate(matched, left.columns().subList(width, left.types().size()), List.of());
        Plan marked = new Plan.Project(found, Columns.concat(found.columns(), List.of(Expr.Literal.TRUE)));
        return join(Plan.JoinKind.LEFT, outer, tested, marked);
    }

    private static Plan join(Plan.JoinKind kind, Plan left, List<Expr> values, Plan right) {
        List<Plan.JoinKey> keys = IntStream.range(0, values.size())
                .mapToObj(i -> new Plan.JoinKey(values.get(i), right.columns().get(i), true))
                .toList();
        return new Plan.Join(kind, left, right, keys, Expr.Literal.TRUE);
    }

    private static List<Expr> blanked(List<Expr> values, List<DataType> types, int pattern) {
        List<Expr> kept = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            boolean blank = (pattern & (1 << i)) != 0;
            kept.add(blank ? Expr.nullOf(types.get(i)) : Functions.cast(values.get(i), types.get(i)));
        }
        return kept;
    }

    /** A bit for each value, set where it is null. */
    private static Expr nullPattern(List<Expr> values) {
        Expr pattern = Expr.of(0);
        for (int i = 0; i < values.size(); i++) {
            Expr bit = Functions.call("*", Functions.call("isnull", values.get(i)), Expr.of(1L << i));
            pattern = Functions.call("+", pattern, bit);
        }
        return pattern;
    }
}
