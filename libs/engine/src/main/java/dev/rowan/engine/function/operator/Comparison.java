package dev.rowan.engine.function.operator;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.Conversions;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.Flags;
import dev.rowan.engine.function.FunctionRegistry;
import dev.rowan.engine.function.ScalarFunction;
import dev.rowan.engine.function.text.TextFilter;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.ValueOrder;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Nulls;
import dev.rowan.engine.vector.ObjectVector;
import dev.rowan.engine.vector.OrderedDoubles;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** The comparison operators. NaN equals itself and is the greatest number, and strings go by code point. */
public final class Comparison implements ScalarFunction {
    private final Relation relation;

    private Comparison(Relation relation) {
        this.relation = relation;
    }

    public static void register(FunctionRegistry registry) {
        for (Relation relation : Relation.values()) {
            registry.add(relation.symbol(), new Comparison(relation)).predicate();
        }
    }

    @Override
    public Expr bind(Arguments arguments) {
        return new ComparisonBinder(relation).bind(arguments);
    }

    @Override
    public boolean isHarmless(Expr.Call call) {
        return ExprCompiler.isScalar(call.arguments().getFirst().type());
    }

    @Override
    public Evaluator compile(Expr.Call call, ExprCompiler compiler) {
        NumberRange range = NumberRange.of(call);
        if (range != null) {
            return range.evaluator(compiler);
        }
        TextFilter filter = textFilter(call, compiler);
        return filter != null ? filter : compiler.apply(this::compareRows, call.arguments());
    }

    @Override
    public @Nullable Selector selector(Expr.Call call, ExprCompiler compiler) {
        NumberRange range = NumberRange.of(call);
        return range != null ? range.selector(compiler) : textFilter(call, compiler);
    }

    private @Nullable TextFilter textFilter(Expr.Call call, ExprCompiler compiler) {
        Expr operand = call.arguments().getFirst();
        if (operand.type().equals(DataType.STRING)
                && call.arguments().get(1) instanceof Expr.Literal(String text, DataType _)) {
            return new TextFilter(operand, new TextBound(relation, text.getBytes(StandardCharsets.UTF_8)), compiler);
        }
        return null;
    }

    private Vector compareRows(Vector[] sides, int size, Scratch scratch) {
        byte[] nulls = Nulls.union(Nulls.of(sides[0], scratch), Nulls.of(sides[1], scratch), size, scratch);
        long[] flags = scratch.longs(size);
        switch (sides[0]) {
            case LongVector left when sides[1] instanceof DoubleVector right ->
                compareMixed(relation, left.values(), right.values(), size, flags);
            case DoubleVector left when sides[1] instanceof LongVector right ->
                compareMixed(relation.mirrored(), right.values(), left.values(), size, flags);
            case LongVector _, DoubleVector _ -> compareLongs(
                    OrderedDoubles.encode(sides[0], scratch).values(),
                    OrderedDoubles.encode(sides[1], scratch).values(),
                    size,
                    flags);
            case StringVector left -> {
                StringVector right = (StringVector) sides[1];
                for (int row = 0; row < size; row++) {
                    int order = left.dictionary().compare(left.ids()[row], right.dictionary(), right.ids()[row]);
                    flags[row] = relation.test(order);
                }
            }
            case ArrayVector _, ObjectVector _ -> {
                for (int row = 0; row < size; row++) {
                    flags[row] = relation.test(ValueOrder.compare(sides[0].get(row), sides[1].get(row)));
                }
            }
        }
        return Flags.of(flags, nulls, size);
    }

    private void compareLongs(long[] left, long[] right, int size, long[] flags) {
        long ifEqual = relation.test(0);
        long ifLess = relation.test(-1) ^ ifEqual;
        long ifGreater = relation.test(1) ^ ifEqual;
        for (int row = 0; row < size; row++) {
            long first = left[row];
            long second = right[row];
            // Where the signs differ they give the order, and elsewhere subtracting cannot overflow.
            long differ = first ^ second;
            long less = ((differ & first) | (~differ & (first - second))) >>> 63;
            long greater = ((differ & second) | (~differ & (second - first))) >>> 63;
            flags[row] = ifEqual ^ (less & ifLess) ^ (greater & ifGreater);
        }
    }

    private static void compareMixed(Relation relation, long[] left, double[] right, int size, long[] flags) {
        for (int row = 0; row < size; row++) {
            flags[row] = relation.test(compare(left[row], right[row]));
        }
    }

    /** Exact, even where the long is not a double. */
    static int compare(long whole, double real) {
        int order = ValueOrder.compareDoubles((double) whole, real);
        if (order != 0) {
            return order;
        }
        return real == Conversions.LONG_LIMIT ? -1 : Long.compare(whole, (long) real);
    }
}
