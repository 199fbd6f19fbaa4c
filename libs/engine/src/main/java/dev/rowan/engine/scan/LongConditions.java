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

    /** The values for which the condition is true, if it is of a known form and is not true for null. */
    static @Nullable ValueRanges rangesOf(Expr condition, int column) {
        if (!(condition instanceof Expr.Call(String function, List<Expr> arguments, _))) {
            return null;
        }
        if (function.equals("&&") || function.equals("||")) {
            List<ValueRanges> terms = new ArrayList<>();
            for (Expr argument : arguments) {
                ValueRanges term = rangesOf(argument, column);
                if (term == null) {
                    return null;
                }
                terms.add(term);
            }
            return function.equals("||")
                    ? ValueRanges.union(terms)
                    : terms.stream().reduce(ValueRanges.ALL, ValueRanges::intersect);
        }
        if (arguments.isEmpty() || !arguments.getFirst().equals(new Expr.Column(column, DataType.LONG))) {
            return null;
        }
        if (function.equals("notnull")) {
            return ValueRanges.ALL;
        }
        Object operand =
                arguments.size() == 2 && arguments.get(1) instanceof Expr.Literal literal ? literal.value() : null;
        if (operand instanceof Long value) {
            return compared(function, value, true);
        }
        return function.equals("in") && operand instanceof List<?> values ? among(values) : null;
    }

    /**
     * The values that a comparison lets through.
     *
     * @param present false where the operand is not this value itself, but lies just below it
     */
    static @Nullable ValueRanges compared(String comparison, long value, boolean present) {
        ValueRanges equal = present ? ValueRanges.between(value, value) : ValueRanges.NONE;
        ValueRanges atLeast = ValueRanges.between(value, Long.MAX_VALUE);
        ValueRanges atMost = ValueRanges.between(Long.MIN_VALUE, present ? value : value - 1);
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
