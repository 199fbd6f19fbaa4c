package dev.rowan.planner.sql.lower;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Lowers {@code UNION}, {@code INTERSECT} and {@code EXCEPT}. In all of them, two nulls are equal. */
final class SetOperations {
    private SetOperations() {}

    static Plan lower(SetOp operation, List<Plan> inputs) {
        List<DataType> types = commonTypes(inputs);
        List<Plan> sides = inputs.stream().map(input -> convert(input, types)).toList();
        if (operation.kind == SqlKind.UNION) {
            return operation.all ? unionAll(sides, types) : Columns.distinct(unionAll(sides, types));
        }
        // Numbering equal rows makes each unique, so the nth copy on the left meets the nth on the right.
        Plan.JoinKind kind = operation.kind == SqlKind.INTERSECT ? Plan.JoinKind.SEMI : Plan.JoinKind.ANTI;
        Plan result = sides.getFirst();
        for (Plan side : sides.subList(1, sides.size())) {
            Plan left = operation.all ? numbered(result) : Columns.distinct(result);
            Plan right = operation.all ? numbered(side) : Columns.distinct(side);
            List<Plan.JoinKey> keys =
                    left.columns().stream().map(column -> new Plan.JoinKey(column, column, true)).toList();
            Plan joined = new Plan.Join(kind, left, right, keys, Expr.Literal.TRUE);
            result = new Plan.Project(joined, joined.columns().subList(0, types.size()));
        }
        return result;
    }

    private static List<DataType> commonTypes(List<Plan> inputs) {
        List<DataType> types = new ArrayList<>(inputs.getFirst().types());
        for (int column = 0; column < types.size(); column++) {
            int index = column;
            inputs.stream()
                    .filter(input -> !isNull(input, index))
                    .map(input -> input.types().get(index))
                    .reduce(DataType::wider)
                    .ifPresent(type -> types.set(index, type));
        }
        return types;
    }

    /** A column that is only ever null takes the type of the other sides. */
    private static boolean isNull(Plan plan, int column) {
        return switch (plan) {
            case Plan.Project project ->
                    project.expressions().get(column) instanceof Expr.Literal literal && literal.value() == null;
            case Plan.Values values -> values.rows().stream().allMatch(row -> row.get(column) == null);
            case Plan.UnionAll union -> union.inputs().stream().allMatch(input -> isNull(input, column));
            default -> false;
        };
    }

    private static Plan convert(Plan input, List<DataType> types) {
        if (input.types().equals(types)) {
            return input;
        }
        List<Expr> columns = new ArrayList<>();
        for (Expr column : input.columns()) {
            DataType type = types.get(columns.size());
            columns.add(isNull(input, columns.size()) ? Expr.nullOf(type) : Functions.cast(column, type));
        }
        return new Plan.Project(input, columns);
    }

    /** Calcite makes a union of {@code VALUES} whose cells are not plain literals. This puts them together again. */
    private static Plan unionAll(List<Plan> sides, List<DataType> types) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Plan side : sides) {
            if (!(side instanceof Plan.Project(Plan.Values one, List<Expr> cells))
                    || one.rows().size() != 1
                    || !cells.stream().allMatch(Expr.Literal.class::isInstance)) {
                return new Plan.UnionAll(sides);
            }
            rows.add(cells.stream().<@Nullable Object>map(cell -> ((Expr.Literal) cell).value()).toList());
        }
        return new Plan.Values(types, rows);
    }

    private static Plan numbered(Plan input) {
        return Columns.numbered(input, IntStream.range(0, input.types().size()).boxed().toList(), List.of());
    }
}
