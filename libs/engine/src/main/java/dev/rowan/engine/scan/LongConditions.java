package dev.rowan.engine.scan;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.segment.ValueRanges;
import dev.rowan.engine.type.DataType;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads conditions on one long column as sets of values. */
final class LongConditions {
    private LongConditions() {}

    /** The stored values for which a function of the column and a literal is true, or null if that is not known. */
    @FunctionalInterface
    interface Comparisons {
        @Nullable ValueRanges rangesOf(String function, Object operand);
    }

    /** The values for which the condition is true, if it is of a known form and is not true for null. */
    static @Nullable ValueRanges rangesOf(Expr condition, int column) {
        return rangesOf(condition, new Expr.Column(column, DataType.LONG), (function, operand) -> {
            if (operand instanceof Long value) {
                return compared(function, value, value);
            }
            return function.equals("in") && operand instanceof List<?> values ? among(values) : null;
        });
    }

    static @Nullable ValueRanges rangesOf(Expr condition, Expr.Column column, Comparisons comparisons) {
        if (!(condition instanceof Expr.Call(String function, List<Expr> arguments, _))) {
            return null;
        }
        if (function.equals("&&") || function.equals("||")) {
            List<ValueRanges> terms = new ArrayList<>();
            for (Expr argument : arguments) {
                ValueRanges term = rangesOf(argument, column, comparisons);
                if (term == null) {
                    return null;
                }
                terms.add(term);
            }
            return function.equals("||")
                    ? ValueRanges.union(terms)
                    : terms.stream().reduce(ValueRanges.ALL, ValueRanges::intersect);
        }
        if (arguments.isEmpty() || !arguments.getFirst().equals(column)) {
            return null;
        }
        if (function.equals("notnull")) {
            return ValueRanges.ALL;
        }
        Object operand =
                arguments.size() == 2 && arguments.get(1) instanceof Expr.Literal literal ? literal.value() : null;
        return operand == null ? null : comparisons.rangesOf(function, operand);
    }

    /**
     * The values that a comparison lets through.
     *
     * @param first the least value that is not below the operand
     * @param last the greatest that is not above it: less than {@code first}, if none equals the operand
     */
    static @Nullable ValueRanges compared(String comparison, long first, long last) {
        ValueRanges equal = ValueRanges.between(first, last);
        ValueRanges atLeast = ValueRanges.between(first, Long.MAX_VALUE);
        ValueRanges atMost = ValueRanges.between(Long.MIN_VALUE, last);
        return switch (comparison) {
            case "==" -> equal;
            case "!=" -> equal.complement();
            case ">=" -> atLeast;
            case "<" -> atLeast.complement();
            case "<=" -> atMost;
            case ">" -> atMost.complement();
            default -> null;
        };
    }

    private static @Nullable ValueRanges among(List<?> values) {
        LongArrayList longs = new LongArrayList(values.size());
        for (Object value : values) {
            if (value instanceof Long number) {
                longs.add(number.longValue());
            } else if (value != null) {
                return null;
            }
        }
        return of(longs.toLongArray());
    }

    /** Sorts the values. */
    static ValueRanges of(long[] values) {
        Arrays.sort(values);
        ValueRanges.Builder ranges = new ValueRanges.Builder();
        for (long value : values) {
            ranges.add(value, value);
        }
        return ranges.build();
    }
}
