package dev.rowan.engine.function;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.expr.Expr.Column;
import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns expressions into evaluators and selectors. Whatever depends on one string column runs once per value. */
public final class ExprCompiler {
    static final ExprCompiler CACHING = new ExprCompiler(true);
    static final ExprCompiler DIRECT = new ExprCompiler(false);

    private final boolean caches;

    private ExprCompiler(boolean caches) {
        this.caches = caches;
    }

    public Evaluator evaluator(Expr expression) {
        return switch (expression) {
            case Expr.Column(int index, DataType _) -> batch -> batch.column(index);
            case Expr.Literal literal -> new Constant(literal);
            case Expr.Call call -> {
                boolean givesTexts = call.type().hasElements() && call.type().elementOrSelf().equals(DataType.STRING);
                Expr.Column column = caches && (isScalar(call.type()) || givesTexts) ? soleStringColumn(call) : null;
                if (column == null) {
                    yield function(call).compile(call, this);
                }
                Evaluator direct = DIRECT.evaluator(onFirstColumn(call));
                yield givesTexts
                        ? new CachedLists(column.index(), direct)
                        : new CachedEvaluator(column.index(), call.type(), direct);
            }
            case Expr.Lambda _, Expr.Variable _ ->
                throw RowanException.invalid("A lambda can only be the argument of a function such as map");
        };
    }

    /** Keeps the rows where an expression of any type is true. */
    public Selector selector(Expr expression) {
        Expr condition = Functions.condition(expression);
        if (condition instanceof Expr.Call call) {
            Expr.Column column = caches ? soleStringColumn(call) : null;
            if (column != null) {
                return new CachedSelector(column.index(), DIRECT.selector(onFirstColumn(call)));
            }
            Selector selector = function(call).selector(call, this);
            if (selector != null) {
                return selector;
            }
        }
        Evaluator flags = evaluator(condition);
        return (batch, positions) -> Flags.select((LongVector) flags.evaluate(batch), positions);
    }

    public Evaluator[] evaluators(List<Expr> expressions) {
        Evaluator[] evaluators = new Evaluator[expressions.size()];
        for (int i = 0; i < evaluators.length; i++) {
            evaluators[i] = evaluator(expressions.get(i));
        }
        return evaluators;
    }

    public Evaluator apply(Kernel kernel, List<Expr> arguments) {
        Evaluator[] inputs = evaluators(arguments);
        return batch -> {
            Vector[] vectors = new Vector[inputs.length];
            for (int i = 0; i < inputs.length; i++) {
                vectors[i] = inputs[i].evaluate(batch);
            }
            return kernel.apply(vectors, batch.size(), batch.scratch());
        };
    }

    /** The same, for a kernel that is worth sparing the arguments that it has had before. */
    Evaluator applySlow(DataType type, List<Expr> arguments, Kernel kernel) {
        return apply(caches ? CachedCalls.where(kernel, Expr.typesOf(arguments), type) : kernel, arguments);
    }

    /** Whether the whole expression is cheap and never fails. */
    public static boolean isHarmless(Expr expression) {
        if (!(expression instanceof Expr.Call call)) {
            return true;
        }
        for (Expr argument : call.arguments()) {
            if (!isHarmless(argument)) {
                return false;
            }
        }
        return function(call).isHarmless(call);
    }

    public static boolean[] whichAreHarmless(List<Expr> expressions) {
        boolean[] harmless = new boolean[expressions.size()];
        for (int i = 0; i < harmless.length; i++) {
            harmless[i] = isHarmless(expressions.get(i));
        }
        return harmless;
    }

    public static boolean isScalar(DataType type) {
        return type.isNumeric() || type.equals(DataType.STRING);
    }

    private static ScalarFunction function(Expr.Call call) {
        return Functions.definition(call.function()).function();
    }

    private static Expr onFirstColumn(Expr.Call call) {
        return call.replaceColumns(column -> new Expr.Column(0, column.type()));
    }

    private static @Nullable Column soleStringColumn(Expr.Call call) {
        List<Expr.Column> found = new ArrayList<>(1);
        return readsOneString(call, found) && !found.isEmpty() ? found.getFirst() : null;
    }

    private static boolean readsOneString(Expr expression, List<Expr.Column> found) {
        return switch (expression) {
            case Expr.Column column ->
                column.type().equals(DataType.STRING)
                        && (found.isEmpty() ? found.add(column) : found.getFirst().index() == column.index());
            case Expr.Call call -> {
                for (Expr argument : call.arguments()) {
                    if (!readsOneString(argument, found)) {
                        yield false;
                    }
                }
                yield true;
            }
            case Expr.Lambda lambda -> readsOneString(lambda.body(), found);
            case Expr.Literal _, Expr.Variable _ -> true;
        };
    }
}
