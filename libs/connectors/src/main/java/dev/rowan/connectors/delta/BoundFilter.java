package dev.rowan.connectors.delta;

import dev.rowan.connectors.fields.RowFilter;
import dev.rowan.contracts.spec.DeltaFilter;
import dev.rowan.engine.error.RowanException;
import io.delta.kernel.expressions.And;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.expressions.Or;
import io.delta.kernel.expressions.Predicate;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import java.util.List;

/** A spec's filter in two forms: Kernel skips whole files by one, and the other decides each row of the rest. */
record BoundFilter(Predicate files, RowFilter rows) {
    static BoundFilter of(DeltaFilter filter, StructType schema) {
        return bind(filter, schema, false);
    }

    private static BoundFilter bind(DeltaFilter filter, StructType schema, boolean negated) {
        return switch (filter) {
            case DeltaFilter.Not not -> bind(not.operand(), schema, !negated);
            case DeltaFilter.And and -> combine(and.operands(), schema, negated, !negated);
            case DeltaFilter.Or or -> combine(or.operands(), schema, negated, negated);
            case DeltaFilter.Comparison comparison -> compare(comparison, schema, negated);
        };
    }

    /** By halves, so that a long list does not make a deep tree. */
    private static BoundFilter combine(List<DeltaFilter> operands, StructType schema, boolean negated, boolean all) {
        if (operands.size() == 1) {
            return bind(operands.getFirst(), schema, negated);
        }
        int half = operands.size() / 2;
        BoundFilter left = combine(operands.subList(0, half), schema, negated, all);
        BoundFilter right = combine(operands.subList(half, operands.size()), schema, negated, all);
        List<RowFilter> both = List.of(left.rows, right.rows);
        return all
                ? new BoundFilter(new And(left.files, right.files), new RowFilter.All(both))
                : new BoundFilter(new Or(left.files, right.files), new RowFilter.Any(both));
    }

    private static BoundFilter compare(DeltaFilter.Comparison comparison, StructType schema, boolean negated) {
        if (schema.indexOf(comparison.column()) < 0) {
            throw RowanException.invalid("The filter names the column [%s], but the Delta table has %s",
                    comparison.column(), schema.fieldNames());
        }
        StructField column = schema.get(comparison.column());
        DeltaValue value = DeltaValue.parse(column, comparison.value());
        String operator = comparison.operator();
        Predicate test = new Predicate(operator, new Column(column.getName()), value.literal());
        boolean less = operator.contains("<") != negated;
        boolean equal = operator.contains("=") != negated;
        boolean greater = operator.contains(">") != negated;
        return new BoundFilter(negated ? new Predicate("NOT", test) : test, new RowFilter.Comparison(
                column.getName(), value.comparable(), order -> order < 0 ? less : order == 0 ? equal : greater));
    }
}
