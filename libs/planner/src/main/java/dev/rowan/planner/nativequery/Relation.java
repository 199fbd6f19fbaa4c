package dev.rowan.planner.nativequery;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A plan whose columns have names: a datasource, or the result of a query.
 *
 * @param table the table whose rows these are, one for one, if there is such a table
 */
record Relation(Plan plan, List<String> names, @Nullable Table table) {
    static final String TIME = Field.TIME.name();
    private static final String SKETCH_PREFIX = "__sketch_of:";

    Relation(Plan plan, List<String> names) {
        this(plan, names, null);
    }

    static Relation of(Table table) {
        Plan scan = new Plan.Scan(table.name(), table.fields(), Expr.Literal.TRUE);
        return new Relation(scan, table.fields().stream().map(Field::name).toList(), table);
    }

    /** The hidden column in which a subquery passes on the sketch behind one of its estimates. */
    static String sketchOf(String name) {
        return SKETCH_PREFIX + name;
    }

    /** Where a name repeats, its last column is meant, and its first place is kept. */
    Map<String, Expr> columns() {
        List<Expr> columns = plan.columns();
        Map<String, Expr> byName = LinkedHashMap.newLinkedHashMap(names.size());
        for (int i = 0; i < names.size(); i++) {
            byName.put(names.get(i), columns.get(i));
        }
        return byName;
    }

    /** The names that users see. */
    List<String> visibleNames() {
        return names.stream()
                .distinct()
                .filter(name -> !new Field(name, DataType.LONG).hidden() && !name.startsWith(SKETCH_PREFIX))
                .toList();
    }

    Relation where(Expr condition) {
        return new Relation(Steps.filter(plan, condition), names);
    }
}
