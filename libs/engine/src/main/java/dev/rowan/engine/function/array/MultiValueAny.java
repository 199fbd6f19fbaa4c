package dev.rowan.engine.function.array;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.Flags;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** {@code mv_any}: the OR, in three-valued logic, of a condition over the values of multi-value strings. */
final class MultiValueAny extends ApplyFunction {
    static final String NAME = "mv_any";

    MultiValueAny() {
        super(Arguments.ANY_NUMBER, true);
    }

    @Override
    Expr bindBody(Expr body) {
        return Functions.condition(body);
    }

    @Override
    DataType resultType(DataType body, DataType firstList) {
        return DataType.LONG;
    }

    @Override
    BiFunction<Combinations, Scratch, Vector> compileBody(Expr body, ExprCompiler compiler) {
        Evaluator condition = compiler.evaluator(body);
        return (values, scratch) -> {
            LongVector flags = (LongVector) condition.evaluate(values.batch());
            long[] ones = Flags.trueOnes(flags, scratch);
            int size = values.shape().size();
            long[] any = scratch.longs(size);
            // Running totals give each row's count by one subtraction, whatever the length of its list.
            int[] totals = scratch.ints(flags.size() + 1);
            totals[0] = 0;
            for (int value = 0, total = 0; value < flags.size(); value++) {
                total += (int) ones[value];
                totals[value + 1] = total;
            }
            int[] offsets = values.shape().offsets();
            for (int row = 0; row < size; row++) {
                any[row] = ((long) totals[offsets[row]] - totals[offsets[row + 1]]) >>> 63;
            }
            byte[] unknown = flags.nulls();
            if (unknown == null) {
                return Flags.of(any, null, size);
            }
            int[] rows = values.rows();
            byte[] nulls = scratch.bytes(size);
            Arrays.fill(nulls, 0, size, (byte) 0);
            for (int value = 0; value < flags.size(); value++) {
                nulls[rows[value]] |= (byte) (unknown[value] & ~any[rows[value]]);
            }
            return Flags.of(any, nulls, size);
        };
    }

    @Override
    public @Nullable Selector selector(Expr.Call call, ExprCompiler compiler) {
        if (call.arguments().size() != 2) {
            return null;
        }
        Expr.Lambda lambda = (Expr.Lambda) call.arguments().getFirst();
        Evaluator input = compiler.evaluator(call.arguments().getLast());
        Selector condition = compiler.selector(Lambdas.overColumns(lambda));
        boolean nullFails = Functions.simplify(Lambdas.apply(lambda, List.of(Expr.nullOf(DataType.STRING))))
                instanceof Expr.Literal outcome && !outcome.equals(Expr.Literal.TRUE);
        return (batch, positions) -> {
            ArrayVector lists = (ArrayVector) input.evaluate(batch);
            Combinations values = Combinations.of(
                    batch, List.of(nullFails ? lists : Elements.emptyAsOneNull(lists, batch.scratch())));
            int[] matches = batch.scratch().ints(values.count() + Selector.SLACK);
            int count = condition.select(values.batch(), matches);
            int rows = count == 0 ? 0 : Elements.toDistinctRows(matches, count, values.rows());
            System.arraycopy(matches, 0, positions, 0, rows);
            return rows;
        };
    }
}
