package dev.rowan.engine.function.operator;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.FunctionRegistry;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.ScalarFunction;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** AND and OR of any number of terms. A term that may fail sees only the rows that earlier ones left undecided. */
public final class Junction implements ScalarFunction {
    /** The value of a term that settles the result: false for AND, true for OR. */
    private final Expr.Literal decisive;
    private final Expr.Literal neutral;
    private final boolean isAnd;

    private Junction(boolean isAnd) {
        this.isAnd = isAnd;
        decisive = isAnd ? Expr.Literal.FALSE : Expr.Literal.TRUE;
        neutral = isAnd ? Expr.Literal.TRUE : Expr.Literal.FALSE;
    }

    public static void register(FunctionRegistry registry) {
        registry.add("&&", new Junction(true)).predicate().takesLists();
        registry.add("||", new Junction(false)).predicate().takesLists();
    }

    @Override
    public Expr bind(Arguments arguments) {
        arguments.expect(1, Arguments.ANY_NUMBER);
        Set<Expr> distinct = new LinkedHashSet<>();
        for (Expr argument : arguments.all()) {
            Expr term = Functions.condition(argument);
            if (term instanceof Expr.Call call && call.function().equals(arguments.function())) {
                distinct.addAll(call.arguments());
            } else if (term.equals(decisive)) {
                return decisive;
            } else if (!term.equals(neutral)) {
                distinct.add(term);
            }
        }
        if (distinct.size() <= 1) {
            return distinct.isEmpty() ? neutral : distinct.iterator().next();
        }
        List<Expr> terms = mergeLists(distinct);
        return terms.size() == 1 ? terms.getFirst() : arguments.call(DataType.LONG, terms);
    }

    /** Turns ORed equalities on one operand into one {@code in}, and ANDed inequalities into its negation. */
    private List<Expr> mergeLists(Set<Expr> terms) {
        Map<Expr, List<Expr.Call>> byOperand = new HashMap<>();
        for (Expr term : terms) {
            Expr.Call test = membership(term);
            if (test != null) {
                byOperand.computeIfAbsent(test.arguments().getFirst(), _ -> new ArrayList<>()).add(test);
            }
        }
        List<Expr> merged = new ArrayList<>(terms.size());
        for (Expr term : terms) {
            Expr.Call test = membership(term);
            List<Expr.Call> group = test == null ? List.of() : byOperand.remove(test.arguments().getFirst());
            if (group != null) {
                merged.add(group.size() <= 1 ? term : union(group));
            }
        }
        return merged;
    }

    /** The call in a term that holds an operand and then the literal values that would decide the result. */
    private Expr.@Nullable Call membership(Expr term) {
        if (!(term instanceof Expr.Call call)) {
            return null;
        }
        if (Relation.of(call) == (isAnd ? Relation.NOT_EQUAL : Relation.EQUAL)) {
            Expr value = call.arguments().get(1);
            boolean plain = value instanceof Expr.Literal && ExprCompiler.isScalar(value.type());
            return plain && value.type().equals(call.arguments().getFirst().type()) ? call : null;
        }
        if (isAnd && !call.function().equals("!")) {
            return null;
        }
        Expr list = isAnd ? call.arguments().getFirst() : call;
        return list instanceof Expr.Call in && in.function().equals("in") ? in : null;
    }

    private Expr union(List<Expr.Call> tests) {
        List<@Nullable Object> values = new ArrayList<>();
        for (Expr.Call test : tests) {
            if (test.function().equals("in")) {
                values.addAll(In.valuesOf(test));
            } else {
                values.add(((Expr.Literal) test.arguments().get(1)).value());
            }
        }
        Expr operand = tests.getFirst().arguments().getFirst();
        Expr in = Functions.call("in", operand, new Expr.Literal(values, DataType.arrayOf(operand.type())));
        return isAnd ? Functions.call("!", in) : in;
    }

    @Override
    public boolean isHarmless(Expr.Call call) {
        return true;
    }

    @Override
    public Evaluator compile(Expr.Call call, ExprCompiler compiler) {
        return new JunctionEvaluator(isAnd, call.arguments(), compiler);
    }

    @Override
    public Selector selector(Expr.Call call, ExprCompiler compiler) {
        return isAnd ? new AllSelector(call.arguments(), compiler) : new AnySelector(call.arguments(), compiler);
    }
}
