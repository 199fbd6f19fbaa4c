package dev.rowan.engine.function.array;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.ScalarFunction;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** A function of a lambda and some lists. The lambda runs once a batch, over the elements of all rows together. */
abstract class ApplyFunction implements ScalarFunction {
    private final int mostLists;
    private final boolean emptyIsOneNull;

    /** @param emptyIsOneNull whether the lambda runs on a null for a row without elements */
    ApplyFunction(int mostLists, boolean emptyIsOneNull) {
        this.mostLists = mostLists;
        this.emptyIsOneNull = emptyIsOneNull;
    }

    /** Converts the lambda's body to what the function needs. */
    Expr bindBody(Expr body) {
        return body;
    }

    abstract DataType resultType(DataType body, DataType firstList);

    /** @param body the lambda's body, over the columns of {@link Combinations#batch} */
    abstract BiFunction<Combinations, Scratch, Vector> compileBody(Expr body, ExprCompiler compiler);

    @Override
    public Expr bind(Arguments arguments) {
        arguments.expect(2, mostLists == Arguments.ANY_NUMBER ? mostLists : mostLists + 1);
        Expr.Lambda lambda = lambda(arguments);
        List<Expr> bound = lists(arguments, arguments.size() - 1);
        Expr body = bindBody(lambda.body());
        DataType type = resultType(body.type(), bound.getFirst().type());
        bound.addFirst(new Expr.Lambda(lambda.parameters(), body));
        return arguments.call(type, bound);
    }

    /** The first argument, which must have a parameter for each of the others. */
    static Expr.Lambda lambda(Arguments arguments) {
        if (arguments.get(0) instanceof Expr.Lambda lambda && lambda.parameters().size() == arguments.size() - 1) {
            return lambda;
        }
        throw arguments.error("needs a lambda of " + (arguments.size() - 1) + " parameter(s) as its first argument");
    }

    /** The arguments after the lambda, as lists of what its parameters take. */
    static List<Expr> lists(Arguments arguments, int count) {
        List<Expr> lists = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            DataType element = lambda(arguments).parameters().get(i).type();
            Expr list = arguments.get(i + 1);
            boolean ready = list.type().hasElements() && list.type().elementOrSelf().equals(element);
            lists.add(ready ? list : Functions.cast(list, DataType.arrayOf(element)));
        }
        return lists;
    }

    @Override
    public final Evaluator compile(Expr.Call call, ExprCompiler compiler) {
        Evaluator[] inputs = compiler.evaluators(call.arguments().subList(1, call.arguments().size()));
        var body = compileBody(Lambdas.overColumns((Expr.Lambda) call.arguments().getFirst()), compiler);
        return batch -> {
            List<ArrayVector> lists = new ArrayList<>(inputs.length);
            for (Evaluator input : inputs) {
                ArrayVector list = (ArrayVector) input.evaluate(batch);
                lists.add(emptyIsOneNull ? Elements.emptyAsOneNull(list, batch.scratch()) : list);
            }
            return body.apply(Combinations.of(batch, lists), batch.scratch());
        };
    }
}
