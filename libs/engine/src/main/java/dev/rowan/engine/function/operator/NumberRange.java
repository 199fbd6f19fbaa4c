package dev.rowan.engine.function.operator;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.Flags;
import dev.rowan.engine.function.RangeKernels;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import org.jspecify.annotations.Nullable;

/** A condition that says that a number lies in a range, or outside it. */
sealed interface NumberRange {
    Expr operand();

    int select(Vector numbers, int[] positions);

    LongVector flags(Vector numbers, Scratch scratch);

    default Evaluator evaluator(ExprCompiler compiler) {
        Evaluator input = compiler.evaluator(operand());
        return batch -> flags(input.evaluate(batch), batch.scratch());
    }

    default Selector selector(ExprCompiler compiler) {
        Evaluator input = compiler.evaluator(operand());
        return (batch, positions) -> select(input.evaluate(batch), positions);
    }

    /** Null unless the condition compares a number with a literal of its own kind. */
    static @Nullable NumberRange of(Expr condition) {
        Relation relation = Relation.of(condition);
        if (relation == null || !(((Expr.Call) condition).arguments().get(1) instanceof Expr.Literal literal)) {
            return null;
        }
        Expr operand = ((Expr.Call) condition).arguments().getFirst();
        if (operand.type().equals(DataType.LONG) && literal.value() instanceof Long whole) {
            return Longs.of(operand, relation, whole);
        }
        if (operand.type().isFloatingPoint() && literal.value() instanceof Double real && Double.isFinite(real)) {
            return Doubles.of(operand, relation, real);
        }
        return null;
    }

    /** Both ends are inclusive, and {@code low} is at most {@code high}. */
    record Longs(Expr operand, long low, long high, boolean outside) implements NumberRange {
        static Longs of(Expr operand, Relation relation, long value) {
            return switch (relation) {
                case EQUAL, NOT_EQUAL -> new Longs(operand, value, value, relation == Relation.NOT_EQUAL);
                case AT_LEAST -> between(operand, value, Long.MAX_VALUE);
                case AT_MOST -> between(operand, Long.MIN_VALUE, value);
                case LESS -> value == Long.MIN_VALUE ? none(operand) : between(operand, Long.MIN_VALUE, value - 1);
                case GREATER -> value == Long.MAX_VALUE ? none(operand) : between(operand, value + 1, Long.MAX_VALUE);
            };
        }

        private static Longs between(Expr operand, long low, long high) {
            return low > high ? none(operand) : new Longs(operand, low, high, false);
        }

        private static Longs none(Expr operand) {
            return new Longs(operand, Long.MIN_VALUE, Long.MAX_VALUE, true);
        }

        /** The one range that means both, if there is one. */
        @Nullable Longs and(@Nullable NumberRange other) {
            return other instanceof Longs that && !outside && !that.outside && operand.equals(that.operand)
                    ? between(operand, Math.max(low, that.low), Math.min(high, that.high))
                    : null;
        }

        @Override
        public int select(Vector numbers, int[] positions) {
            LongVector longs = (LongVector) numbers;
            boolean enclosed = low <= longs.min() && longs.max() <= high;
            int count;
            if (enclosed || longs.max() < low || high < longs.min()) {
                count = enclosed == outside ? 0 : Flags.selectAll(longs.size(), positions);
            } else {
                count = RangeKernels.select(longs.values(), longs.size(), low, high, outside, positions);
            }
            return Flags.dropNulls(positions, count, longs.nulls());
        }

        @Override
        public LongVector flags(Vector numbers, Scratch scratch) {
            LongVector longs = (LongVector) numbers;
            long[] flags = scratch.longs(longs.size());
            RangeKernels.flag(longs.values(), longs.size(), low, high, outside, flags);
            return Flags.of(flags, longs.nulls(), longs.size());
        }
    }

    /** NaN is the greatest number and lies in no range, so "greater" is written as outside of the lesser ones. */
    record Doubles(Expr operand, double low, double high, boolean outside) implements NumberRange {
        static Doubles of(Expr operand, Relation relation, double value) {
            boolean outside = relation.test(1) == 1;
            return switch (relation) {
                case EQUAL, NOT_EQUAL -> new Doubles(operand, value, value, outside);
                case AT_MOST, GREATER -> new Doubles(operand, Double.NEGATIVE_INFINITY, value, outside);
                case LESS, AT_LEAST -> new Doubles(operand, Double.NEGATIVE_INFINITY, Math.nextDown(value), outside);
            };
        }

        @Override
        public int select(Vector numbers, int[] positions) {
            DoubleVector doubles = (DoubleVector) numbers;
            int count = RangeKernels.select(doubles.values(), doubles.size(), low, high, outside, positions);
            return Flags.dropNulls(positions, count, doubles.nulls());
        }

        @Override
        public LongVector flags(Vector numbers, Scratch scratch) {
            DoubleVector doubles = (DoubleVector) numbers;
            long[] flags = scratch.longs(doubles.size());
            RangeKernels.flag(doubles.values(), doubles.size(), low, high, outside, flags);
            return Flags.of(flags, doubles.nulls(), doubles.size());
        }
    }
}
