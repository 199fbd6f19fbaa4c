package dev.rowan.engine.function.operator;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.Constant;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.Flags;
import dev.rowan.engine.function.ScalarFunction;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Nulls;
import dev.rowan.engine.vector.Positions;

/** {@code isnull} and {@code notnull}. */
record NullTest(boolean wantsNull) implements ScalarFunction {
    @Override
    public Expr bind(Arguments arguments) {
        arguments.expect(1);
        return arguments.call(DataType.LONG, arguments.all());
    }

    @Override
    public boolean isHarmless(Expr.Call call) {
        return true;
    }

    @Override
    public Evaluator compile(Expr.Call call, ExprCompiler compiler) {
        Evaluator input = compiler.evaluator(call.arguments().getFirst());
        Evaluator whenNoNulls = new Constant(wantsNull ? Expr.Literal.FALSE : Expr.Literal.TRUE);
        int flip = wantsNull ? 0 : 1;
        return batch -> {
            byte[] nulls = Nulls.of(input.evaluate(batch), batch.scratch());
            if (nulls == null) {
                return whenNoNulls.evaluate(batch);
            }
            long[] flags = batch.scratch().longs(batch.size());
            for (int row = 0, size = batch.size(); row < size; row++) {
                flags[row] = nulls[row] ^ flip;
            }
            return Flags.of(flags, null, batch.size());
        };
    }

    @Override
    public Selector selector(Expr.Call call, ExprCompiler compiler) {
        Evaluator input = compiler.evaluator(call.arguments().getFirst());
        return (batch, positions) -> {
            byte[] nulls = Nulls.of(input.evaluate(batch), batch.scratch());
            if (nulls == null) {
                return wantsNull ? 0 : Flags.selectAll(batch.size(), positions);
            }
            return Positions.where(nulls, wantsNull ? 1 : 0, batch.size(), positions);
        };
    }
}
