package dev.rowan.engine.function.operator;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.FunctionRegistry;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.Labels;
import dev.rowan.engine.function.ScalarFunction;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.StringPool;
import java.util.ArrayList;
import java.util.List;

/** CASE and its relatives. Bound, {@code case_searched} has pairs of condition and result, and then an ELSE. */
public final class Conditionals implements ScalarFunction {
    private static final String CASE = "case_searched";
    /** With more branches, it is faster to drop each row at the first one that it takes. */
    private static final int MAX_BLENDED_ARGUMENTS = 17;

    private Conditionals() {}

    public static void register(FunctionRegistry registry) {
        registry.add(CASE, new Conditionals());
        registry.add("coalesce", new Coalesce());
        registry.rewrite("case_simple", Conditionals::bindSimpleCase);
        registry.rewrite("if", arguments -> {
            arguments.expect(3);
            return Functions.call(CASE, arguments.all());
        });
        registry.rewrite("nvl", arguments -> {
            arguments.expect(2);
            return Functions.call("coalesce", arguments.all());
        });
    }

    private static Expr bindSimpleCase(Arguments arguments) {
        arguments.expect(3, Arguments.ANY_NUMBER);
        List<Expr> searched = new ArrayList<>(arguments.all().subList(1, arguments.size()));
        for (int i = 0; i + 1 < searched.size(); i += 2) {
            searched.set(i, Relation.EQUAL.call(arguments.get(0), searched.get(i)));
        }
        return Functions.call(CASE, searched);
    }

    @Override
    public Expr bind(Arguments arguments) {
        arguments.expect(2, Arguments.ANY_NUMBER);
        List<Expr> results = new ArrayList<>();
        for (int i = 1; i <= arguments.size(); i += 2) {
            results.add(arguments.get(Math.min(i, arguments.size() - 1)));
        }
        DataType type = Arguments.commonType(results);
        Expr otherwise = arguments.size() % 2 == 0 ? Expr.nullOf(type) : Functions.cast(results.getLast(), type);
        List<Expr> bound = new ArrayList<>();
        for (int i = 0; i + 1 < arguments.size(); i += 2) {
            Expr condition = Functions.condition(arguments.get(i));
            if (condition.equals(Expr.Literal.TRUE)) {
                otherwise = arguments.as(i + 1, type);
                break;
            }
            if (!(condition instanceof Expr.Literal)) {
                bound.add(condition);
                bound.add(arguments.as(i + 1, type));
            }
        }
        if (bound.isEmpty()) {
            return otherwise;
        }
        if (otherwise instanceof Expr.Call nested && nested.function().equals(CASE)) {
            bound.addAll(nested.arguments());
        } else {
            bound.add(otherwise);
        }
        return arguments.call(type, bound);
    }

    @Override
    public boolean isHarmless(Expr.Call call) {
        return call.type().isNumeric() && call.arguments().size() <= MAX_BLENDED_ARGUMENTS;
    }

    @Override
    public Evaluator compile(Expr.Call call, ExprCompiler compiler) {
        List<Expr> conditions = new ArrayList<>();
        List<Expr> results = new ArrayList<>();
        for (int i = 0; i < call.arguments().size(); i++) {
            (i % 2 == 0 && i + 1 < call.arguments().size() ? conditions : results).add(call.arguments().get(i));
        }
        if (!call.type().equals(DataType.STRING) || !results.stream().allMatch(Expr.Literal.class::isInstance)) {
            return choose(call.type(), conditions, results, compiler);
        }
        // Choosing among ids into one dictionary lets a GROUP BY treat the result like a stored column.
        StringPool labels = new StringPool();
        results.replaceAll(label -> Expr.of(labels.intern((String) ((Expr.Literal) label).value())));
        Evaluator ids = choose(DataType.LONG, conditions, results, compiler);
        return batch -> Labels.of((LongVector) ids.evaluate(batch), labels.dictionary(), batch.scratch());
    }

    private static Evaluator choose(DataType type, List<Expr> conditions, List<Expr> results, ExprCompiler compiler) {
        boolean blends = type.isNumeric()
                && conditions.size() + results.size() <= MAX_BLENDED_ARGUMENTS
                && conditions.stream().skip(1).allMatch(ExprCompiler::isHarmless)
                && results.stream().allMatch(ExprCompiler::isHarmless);
        return blends
                ? new BlendedCase(compiler.evaluators(conditions), compiler.evaluators(results))
                : new BranchingCase(type, conditions, results, compiler);
    }
}
