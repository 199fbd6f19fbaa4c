package dev.rowan.planner.sql.lower;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Follows a column back to its table, to fetch a field of the same row that the query does not name. */
final class Lineage {
    private Lineage() {}

    /**
     * The plan with one more column at the end, if the column comes from a table that has the wanted field.
     *
     * @param companion from the field that the column is computed from, to the one that is wanted
     */
    static Optional<Plan> withCompanion(Plan plan, int column, UnaryOperator<Field> companion, Catalog catalog) {
        return switch (plan) {
            case Plan.Scan scan -> catalog.table(scan.table())
                    .flatMap(table -> table.field(companion.apply(scan.fields().get(column)).name()))
                    .map(field -> new Plan.Scan(
                            scan.table(), Stream.concat(scan.fields().stream(), Stream.of(field)).toList(),
                            scan.filter()));
            case Plan.Filter filter -> withCompanion(filter.input(), column, companion, catalog)
                    .map(input -> new Plan.Filter(input, filter.condition()));
            case Plan.Project project -> {
                int source = project.expressions().get(column).columns().nextSetBit(0);
                yield source < 0
                        ? Optional.empty()
                        : withCompanion(project.input(), source, companion, catalog).map(input -> new Plan.Project(
                                input, Columns.concat(project.expressions(), List.of(input.columns().getLast()))));
            }
            case Plan.Unnest unnest when column < unnest.input().types().size() ->
                    withCompanion(unnest.input(), column, companion, catalog).map(input ->
                            moveLast(new Plan.Unnest(input, unnest.list(), unnest.keepEmpty()),
                                    input.types().size() - 1));
            case Plan.Join join -> throughJoin(join, column, companion, catalog);
            case Plan.UnionAll union -> throughUnion(union, column, companion, catalog);
            default -> Optional.empty();
        };
    }

    private static Optional<Plan> throughJoin(
            Plan.Join join, int column, UnaryOperator<Field> companion, Catalog catalog) {
        int width = join.left().types().size();
        if (column >= width) {
            return withCompanion(join.right(), column - width, companion, catalog)
                    .map(right -> new Plan.Join(join.kind(), join.left(), right, join.keys(), join.condition()));
        }
        Expr shifted = Columns.shift(join.condition(), width, 1);
        return withCompanion(join.left(), column, companion, catalog)
                .map(left -> moveLast(new Plan.Join(join.kind(), left, join.right(), join.keys(), shifted), width));
    }

    private static Optional<Plan> throughUnion(
            Plan.UnionAll union, int column, UnaryOperator<Field> companion, Catalog catalog) {
        List<Optional<Plan>> found = union.inputs().stream()
                .map(input -> withCompanion(input, column, companion, catalog))
                .toList();
        if (found.stream().allMatch(Optional::isEmpty)) {
            return Optional.empty();
        }
        List<Expr> padded = Columns.concat(union.columns(), List.of(Expr.nullOf(DataType.LONG)));
        List<Plan> inputs = new ArrayList<>();
        for (Plan input : union.inputs()) {
            inputs.add(found.get(inputs.size()).orElseGet(() -> new Plan.Project(input, padded)));
        }
        return Optional.of(new Plan.UnionAll(inputs));
    }

    private static Plan moveLast(Plan plan, int column) {
        List<Expr> columns = new ArrayList<>(plan.columns());
        columns.add(columns.remove(column));
        return new Plan.Project(plan, columns);
    }
}
