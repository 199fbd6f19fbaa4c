package dev.rowan.planner.sql;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.planner.optimize.Optimizer;
import dev.rowan.planner.sql.schema.TargetCatalog;
import dev.rowan.planner.sql.text.Correction;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The rows that an {@code UPDATE} or a {@code DELETE} touches.
 *
 * @param matches optimized; gives each row's {@link Field#ROW_ID}, and then a value for each assigned column
 * @param assigned with the types that they have in the table; none for a delete
 * @param catalog in which the plan's tables are found
 */
public record CorrectionPlan(Plan matches, List<Field> assigned, TargetCatalog catalog) {
    static CorrectionPlan of(PlannedQuery query, Correction correction, TargetCatalog catalog) {
        List<Field> assigned = new ArrayList<>();
        List<Expr> outputs = new ArrayList<>(query.plan().columns());
        for (int column = 1; column < outputs.size(); column++) {
            ResultColumn value = query.columns().get(column);
            Field field = catalog.target().field(value.name())
                    .filter(found -> !found.hidden())
                    .orElseThrow(() -> correction.refusal().apply(
                            "The table [%s] has no column [%s]".formatted(correction.table(), value.name())));
            if (isNull(query.plan(), column)) {
                outputs.set(column, Expr.nullOf(field.type()));
            } else if (!fits(value.type(), field)) {
                throw correction.refusal().apply("The column [%s] is %s, and cannot be set to a value of type %s"
                        .formatted(field.name(), field.equals(Field.TIME) ? "a TIMESTAMP" : field.type().druidName(),
                                value.type().druidName()));
            }
            assigned.add(field);
        }
        return new CorrectionPlan(
                Optimizer.optimize(new Plan.Project(query.plan(), outputs), catalog), assigned, catalog);
    }

    /** A bare {@code NULL} has been given some type, which says nothing. */
    private static boolean isNull(Plan plan, int column) {
        return plan instanceof Plan.Project project && switch (project.expressions().get(column)) {
            case Expr.Literal literal -> literal.value() == null;
            case Expr.Column source -> isNull(project.input(), source.index());
            case Expr _ -> false;
        };
    }

    /** Other types are converted value by value, which refuses any that would not survive. */
    private static boolean fits(DataType value, Field field) {
        boolean exact = field.equals(Field.TIME)
                || Stream.of(value, field.type()).anyMatch(type -> type.kind() == DataType.Kind.SKETCH);
        return !exact || value.equals(field.type());
    }
}
