package dev.rowan.engine.function.array;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.ScalarFunction;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import dev.rowan.engine.vector.VectorBuilder;
import java.util.List;
import java.util.stream.Stream;

/** {@code fold} and {@code cartesian_fold}. All rows take their first element together, then their second. */
final class Fold implements ScalarFunction {
    private final int mostArguments;

    Fold(int mostArguments) {
        this.mostArguments = mostArguments;
    }

    @Override
    public Expr bind(Arguments arguments) {
        arguments.expect(3, mostArguments);
        Expr.Lambda lambda = ApplyFunction.lambda(arguments);
        DataType type = lambda.parameters().getLast().type();
        List<Expr> bound = ApplyFunction.lists(arguments, arguments.size() - 2);
        bound.addFirst(new Expr.Lambda(lambda.parameters(), Functions.cast(lambda.body(), type)));
        bound.add(arguments.as(arguments.size() - 1, type));
        return arguments.call(type, bound);
    }

    @Override
    public Evaluator compile(Expr.Call call, ExprCompiler compiler) {
        List<Expr> arguments = call.arguments();
        Evaluator step = compiler.evaluator(Lambdas.overColumns((Expr.Lambda) arguments.getFirst()));
        Evaluator[] inputs = compiler.evaluators(arguments.subList(1, arguments.size() - 1));
        Evaluator initial = compiler.evaluator(arguments.getLast());
        return batch -> {
            List<ArrayVector> lists = Stream.of(inputs).map(input -> (ArrayVector) input.evaluate(batch)).toList();
            return fold(Combinations.of(batch, lists), inputs.length, initial.evaluate(batch), step, call.type());
        };
    }

    /** Works on the heap, since a scratch would keep the arrays of every round. */
    private static Vector fold(Combinations combinations, int lists, Vector initial, Evaluator step, DataType type) {
        ArrayVector shape = combinations.shape();
        Batch all = combinations.batch();
        VectorBuilder results = VectorBuilder.of(type, shape.size());
        int[] resultOfRow = new int[shape.size()];
        int[] active = Elements.ascending(shape.size(), Scratch.HEAP);
        Vector accumulators = initial;
        for (int round = 0; accumulators.size() > 0; round++) {
            int[] continuing = new int[accumulators.size()];
            int[] positions = new int[accumulators.size()];
            int count = 0;
            for (int i = 0; i < accumulators.size(); i++) {
                int row = active[i];
                if (round < shape.length(row)) {
                    active[count] = row;
                    continuing[count] = i;
                    positions[count++] = shape.offsets()[row] + round;
                } else {
                    resultOfRow[row] = shape.isNull(row) ? -1 : results.size();
                    results.addRange(accumulators, i, 1);
                }
            }
            if (count == 0) {
                break;
            }
            Vector previous = accumulators.gather(continuing, count, Scratch.HEAP);
            Batch taken = all.gather(positions, count, Scratch.HEAP);
            accumulators = step.evaluate(Batch.lazy(all.width() + 1, count, Scratch.HEAP,
                    column -> column == lists ? previous : taken.column(column < lists ? column : column - 1)));
        }
        return Elements.pick(results.build(), resultOfRow, shape.size(), all.scratch());
    }
}
