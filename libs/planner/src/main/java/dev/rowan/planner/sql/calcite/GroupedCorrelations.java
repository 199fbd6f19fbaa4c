package dev.rowan.planner.sql.calcite;

import dev.rowan.engine.error.RowanException;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;

/**
 * Finds the column that a subquery reads from a grouped query. Calcite numbers some of these references by the groups'
 * columns and leaves others numbered by those of {@code FROM}; the type of the row shows which.
 */
public final class GroupedCorrelations {
    private GroupedCorrelations() {}

    /** The column's position among those of the outer rows. */
    public static int columnOf(RexFieldAccess access, RelNode outerRows) {
        int index = access.getField().getIndex();
        RelNode rows = outerRows;
        while (rows instanceof Filter filter) {
            rows = filter.getInput();
        }
        if (rows instanceof Aggregate groups
                && groups.getInput() instanceof Project keys
                && !access.getReferenceExpr().getType().getFieldNames().equals(groups.getRowType().getFieldNames())) {
            for (int key : groups.getGroupSet()) {
                if (keys.getProjects().get(key) instanceof RexInputRef column && column.getIndex() == index) {
                    return groups.getGroupSet().indexOf(key);
                }
            }
            throw RowanException.invalid("Expression '%s' is not being grouped", access.getField().getName());
        }
        return index;
    }
}
