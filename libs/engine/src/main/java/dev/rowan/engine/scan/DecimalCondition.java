package dev.rowan.engine.scan;

import static java.util.Objects.requireNonNull;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.segment.DoubleColumn;
import dev.rowan.engine.segment.ValueRanges;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleToLongFunction;
import org.jspecify.annotations.Nullable;

/** Comparisons of one floating-point column, which a segment that stores it as decimals turns into a set of codes. */
final class DecimalCondition {
    private final Expr condition;
    private final Expr.Column column;
    /** Most segments of a column have the same number of decimals. */
    private final Map<Integer, ValueRanges> byDecimals = new ConcurrentHashMap<>();

    private DecimalCondition(Expr condition, Expr.Column column) {
        this.condition = condition;
        this.column = column;
    }

    /** Null unless the condition is of a known form. */
    static @Nullable DecimalCondition of(Expr condition, Expr.Column column) {
        return rangesOf(condition, column, _ -> 0) == null ? null : new DecimalCondition(condition, column);
    }

    ValueRanges codesIn(DoubleColumn stored) {
        return byDecimals.computeIfAbsent(
                stored.decimals(), _ -> requireNonNull(rangesOf(condition, column, stored::firstCodeAtLeast)));
    }

    private static @Nullable ValueRanges rangesOf(Expr condition, Expr.Column column, DoubleToLongFunction firstCode) {
        return LongConditions.rangesOf(condition, column, (comparison, operand) -> {
            if (!(operand instanceof Double value) || !Double.isFinite(value)) {
                return null;
            }
            return LongConditions.compared(
                    comparison, firstCode.applyAsLong(value), firstCode.applyAsLong(Math.nextUp(value)) - 1);
        });
    }
}
