package dev.rowan.planner.sql.lower;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.array.Lambdas;
import dev.rowan.planner.sql.calcite.GroupedCorrelations;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexFieldAccess;

/** The row that a correlated subquery is run for. Inside the subquery, each column that it reads is a variable. */
final class OuterRow {
    private final String name;
    private final RelNode source;
    private final List<Expr> columns;
    private final Map<Expr, Expr.Variable> read = new LinkedHashMap<>();

    /** The name must differ from those of all rows around this one. */
    OuterRow(String name, RelNode source, List<Expr> columns) {
        this.source = source;
        this.name = name;
        this.columns = columns;
    }

    OuterRow copy() {
        OuterRow copy = new OuterRow(name, source, columns);
        copy.read.putAll(read);
        return copy;
    }

    Expr.Variable read(RexFieldAccess column) {
        return read(columns.get(GroupedCorrelations.columnOf(column, source)));
    }

    Expr.Variable read(Expr value) {
        return read.computeIfAbsent(value, _ -> new Expr.Variable(name + "." + read.size(), value.type()));
    }

    List<Expr.Variable> variables() {
        return List.copyOf(read.values());
    }

    /** What each variable stands for. */
    List<Expr> values() {
        return List.copyOf(read.keySet());
    }

    /** The expression, with these values for the variables. */
    Expr substitute(Expr expression, List<Expr> values) {
        return Lambdas.apply(new Expr.Lambda(variables(), expression), values);
    }
}
