package dev.rowan.connectors.fields;

import dev.rowan.engine.type.ValueOrder;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;

/** A table's filter, bound to the types of its columns. As in SQL, a comparison with null is neither true nor false. */
public sealed interface RowFilter {
    record All(List<RowFilter> operands) implements RowFilter {}

    record Any(List<RowFilter> operands) implements RowFilter {}

    /**
     * Negations have been folded into these, so that a null simply fails.
     *
     * @param value a String, a Double, or for every exact type a BigDecimal
     * @param accepts is given the order of a row's value against that one
     */
    record Comparison(String field, Object value, IntPredicate accepts) implements RowFilter {}

    default boolean reads(String field) {
        return switch (this) {
            case All all -> all.operands().stream().anyMatch(operand -> operand.reads(field));
            case Any any -> any.operands().stream().anyMatch(operand -> operand.reads(field));
            case Comparison comparison -> comparison.field().equals(field);
        };
    }

    default BitSet matches(FieldBatch batch) {
        BitSet rows = new BitSet(batch.size());
        switch (this) {
            case All all -> {
                rows.set(0, batch.size());
                all.operands().forEach(operand -> rows.and(operand.matches(batch)));
            }
            case Any any -> any.operands().forEach(operand -> rows.or(operand.matches(batch)));
            case Comparison(String field, Object value, IntPredicate accepts) -> {
                FieldValues values = batch.fields().get(field);
                for (int row = 0; values != null && row < batch.size(); row++) {
                    rows.set(row, !values.values().isNull(row) && accepts.test(compare(values, row, value)));
                }
            }
        }
        return rows;
    }

    private static int compare(FieldValues values, int row, Object value) {
        if (value instanceof BigDecimal number && values.exact() != null) {
            return values.exact().apply(row).compareTo(number);
        }
        Object own = values.values().get(row);
        return value instanceof BigDecimal number && own instanceof Long whole
                ? BigDecimal.valueOf(whole).compareTo(number)
                : ValueOrder.compare(own, value);
    }
}
