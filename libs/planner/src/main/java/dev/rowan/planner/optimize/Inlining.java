package dev.rowan.planner.optimize;

import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Puts the expressions of a projection in place of the columns that stand for them. */
public final class Inlining {
    /** Leaves room for the calls that later rules put around an expression. */
    private static final int MAX_DEPTH = Functions.MAX_DEPTH / 2;

    private Inlining() {}

    /** Replaces each column by its definition, and folds what that makes constant. */
    public static Expr inline(Expr expression, List<Expr> definitions) {
        return switch (expression) {
            case Expr.Column column -> definitions.get(column.index());
            case Expr.Call call -> inline(call, definitions);
            case Expr.Lambda lambda -> new Expr.Lambda(lambda.parameters(), inline(lambda.body(), definitions));
            case Expr.Literal _, Expr.Variable _ -> expression;
        };
    }

    public static List<Expr> inline(List<Expr> expressions, List<Expr> definitions) {
        List<Expr> inlined = new ArrayList<>(expressions.size());
        for (Expr expression : expressions) {
            inlined.add(inline(expression, definitions));
        }
        return inlined;
    }

    private static Expr inline(Expr.Call call, List<Expr> definitions) {
        Expr.Call inlined = new Expr.Call(call.function(), inline(call.arguments(), definitions), call.type());
        for (int i = 0; i < call.arguments().size(); i++) {
            Expr before = call.arguments().get(i);
            Expr after = inlined.arguments().get(i);
            boolean newLiteral = after instanceof Expr.Literal && !(before instanceof Expr.Literal);
            boolean newCall = after instanceof Expr.Call && before instanceof Expr.Column;
            if (newLiteral || (newCall && Functions.isPredicate(call))) {
                return rebind(inlined);
            }
        }
        return inlined;
    }

    /** Folds the call, and gives a comparison the form that scans can read. */
    private static Expr rebind(Expr.Call call) {
        // Binding would map it over multiple values, which the projection had already reduced to one.
        if (readsMultipleValues(call)) {
            return call;
        }
        try {
            Expr bound = Functions.call(call.function(), call.arguments());
            return bound.type().equals(call.type()) ? bound : call;
        } catch (RowanException _) {
            // Such as a malformed pattern, which is an error only if a row gets that far.
            return call;
        }
    }

    private static boolean readsMultipleValues(Expr expression) {
        return expression.type().equals(DataType.MULTI_STRING)
                || (expression instanceof Expr.Call call
                        && call.arguments().stream().anyMatch(Inlining::readsMultipleValues));
    }

    /** Whether inlining into all of these would compute some definition more than once a row. */
    static boolean repeatsWork(Collection<Expr> expressions, List<Expr> definitions) {
        int[] uses = new int[definitions.size()];
        for (Expr expression : expressions) {
            countUses(expression, 1, uses);
        }
        for (int column = 0; column < uses.length; column++) {
            if (uses[column] > 1 && definitions.get(column) instanceof Expr.Call) {
                return true;
            }
        }
        return false;
    }

    private static void countUses(Expr expression, int weight, int[] uses) {
        switch (expression) {
            case Expr.Column column -> uses[column.index()] += weight;
            case Expr.Call call -> call.arguments().forEach(argument -> countUses(argument, weight, uses));
            // A body runs once for each element.
            case Expr.Lambda lambda -> countUses(lambda.body(), 2, uses);
            case Expr.Literal _, Expr.Variable _ -> { }
        }
    }

    /** Whether inlining would add to the nesting of an expression that is deep by then. */
    public static boolean nestsTooDeeply(Collection<Expr> expressions, List<Expr> definitions) {
        for (Expr expression : expressions) {
            int depth = depth(expression, column -> depth(definitions.get(column), _ -> 1));
            if (depth > MAX_DEPTH && depth > depth(expression, _ -> 1)) {
                return true;
            }
        }
        return false;
    }

    private static int depth(Expr expression, IntUnaryOperator columnDepth) {
        return switch (expression) {
            case Expr.Column column -> columnDepth.applyAsInt(column.index());
            case Expr.Call call -> {
                int deepest = 0;
                for (Expr argument : call.arguments()) {
                    deepest = Math.max(deepest, depth(argument, columnDepth));
                }
                yield 1 + deepest;
            }
            case Expr.Lambda lambda -> 1 + depth(lambda.body(), columnDepth);
            case Expr.Literal _, Expr.Variable _ -> 1;
        };
    }

    private static boolean pays(List<Expr> expressions, List<Expr> definitions) {
        return !repeatsWork(expressions, definitions) && !nestsTooDeeply(expressions, definitions);
    }

    /** The number of nodes. */
    public static int size(Expr expression) {
        return switch (expression) {
            case Expr.Call call -> {
                int size = 1;
                for (Expr argument : call.arguments()) {
                    size += size(argument);
                }
                yield size;
            }
            case Expr.Lambda lambda -> 1 + size(lambda.body());
            case Expr.Column _, Expr.Literal _, Expr.Variable _ -> 1;
        };
    }

    /** The expression over an input whose columns lie {@code distance} further to the right. */
    static Expr shift(Expr expression, int distance) {
        return expression.replaceColumns(column -> new Expr.Column(column.index() + distance, column.type()));
    }

    /** A projection that is merged with the one below it where that repeats no work, and left out if it is idle. */
    static Plan project(Plan input, List<Expr> expressions) {
        if (input instanceof Plan.Project below && pays(expressions, below.expressions())) {
            return project(below.input(), inline(expressions, below.expressions()));
        }
        for (int i = 0; i < expressions.size(); i++) {
            if (!(expressions.get(i) instanceof Expr.Column column && column.index() == i)) {
                return new Plan.Project(input, expressions);
            }
        }
        return input.types().size() == expressions.size() ? input : new Plan.Project(input, expressions);
    }

    /** A complete aggregation that takes in the projection below it where that repeats no work. */
    static Plan.Aggregate aggregate(Plan input, List<Expr> keys, List<AggregateCall> calls) {
        if (input instanceof Plan.Project(Plan source, List<Expr> definitions)) {
            List<Expr> read = new ArrayList<>(keys);
            calls.forEach(call -> read.addAll(expressionsOf(call)));
            if (pays(read, definitions)) {
                List<AggregateCall> inlined = new ArrayList<>(calls.size());
                calls.forEach(call -> inlined.add(call.replaceExpressions(part -> inline(part, definitions))));
                return aggregate(source, inline(keys, definitions), inlined);
            }
        }
        return new Plan.Aggregate(input, keys, calls);
    }

    static List<Expr> expressionsOf(AggregateCall call) {
        List<Expr> expressions = new ArrayList<>(call.arguments());
        expressions.add(call.filter());
        return expressions;
    }
}
