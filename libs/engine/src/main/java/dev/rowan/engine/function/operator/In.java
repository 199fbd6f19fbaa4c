package dev.rowan.engine.function.operator;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.Flags;
import dev.rowan.engine.function.FunctionRegistry;
import dev.rowan.engine.function.Parameter;
import dev.rowan.engine.function.ScalarFunction;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Nulls;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.List;

/** {@code in(x, arrayLiteral)}. As in SQL, it is null where x is, and where x is not found in a list with a null. */
public final class In implements ScalarFunction {
    private In() {}

    public static void register(FunctionRegistry registry) {
        registry.add("in", new In()).predicate();
    }

    @Override
    public Expr bind(Arguments arguments) {
        arguments.expect(2);
        if (arguments.isAbsent(0) || arguments.isAbsent(1)) {
            return Expr.nullOf(DataType.LONG);
        }
        boolean scalar = ExprCompiler.isScalar(arguments.type(0));
        Expr list = scalar ? arguments.get(1) : arguments.as(1, DataType.arrayOf(arguments.type(0)));
        if (!(list instanceof Expr.Literal(List<?> values, DataType _))) {
            throw arguments.error("needs an array literal as argument 2");
        }
        boolean numericText = arguments.type(0).equals(DataType.STRING)
                && values.stream().anyMatch(Number.class::isInstance);
        Expr operand = numericText ? arguments.as(0, DataType.DOUBLE) : arguments.get(0);
        ValueSet set = ValueSet.of(operand.type(), values);
        if (set.size() == 1) {
            return Relation.EQUAL.call(operand, new Expr.Literal(set.getFirst(), operand.type()));
        }
        return arguments.call(DataType.LONG, operand, new Expr.Literal(set, DataType.arrayOf(operand.type())));
    }

    @Override
    public boolean isHarmless(Expr.Call call) {
        return ExprCompiler.isScalar(call.arguments().getFirst().type());
    }

    static List<?> valuesOf(Expr.Call call) {
        return (List<?>) Parameter.ANY.read(call.arguments().get(1));
    }

    @Override
    public Evaluator compile(Expr.Call call, ExprCompiler compiler) {
        Expr operand = call.arguments().getFirst();
        Evaluator input = compiler.evaluator(operand);
        ValueSet set = ValueSet.of(operand.type(), valuesOf(call));
        ValueSet.Index index = set.index();
        return batch -> {
            int size = batch.size();
            Scratch scratch = batch.scratch();
            Vector values = input.evaluate(batch);
            long[] found = scratch.longs(size);
            index.flag(values, found, scratch);
            byte[] nulls = Nulls.of(values, scratch);
            if (set.holdsNull()) {
                byte[] missing = scratch.bytes(size);
                for (int row = 0; row < size; row++) {
                    missing[row] = (byte) (found[row] ^ 1);
                }
                nulls = Nulls.union(nulls, missing, size, scratch);
            }
            return Flags.of(found, nulls, size);
        };
    }
}
