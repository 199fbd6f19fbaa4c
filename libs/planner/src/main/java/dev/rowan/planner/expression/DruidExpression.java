package dev.rowan.planner.expression;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;

/** A parsed expression in Druid's expression language, which may be bound to any number of inputs. */
public final class DruidExpression {
    private static final int EXCERPT_RADIUS = 60;

    private final String text;
    private final Syntax syntax;

    private DruidExpression(String text) {
        this.text = text;
        this.syntax = ExpressionParser.parse(text);
    }

    public static DruidExpression parse(String text) {
        return new DruidExpression(text);
    }

    /** The names of the columns that it reads, in the order of their first use. */
    public Set<String> columns() {
        Set<String> names = new LinkedHashSet<>();
        addColumns(syntax, Set.of(), names);
        return names;
    }

    public Expr bind(Scope scope) {
        return new ExpressionBinder(text).bind(syntax, scope);
    }

    private static void addColumns(Syntax syntax, Set<String> parameters, Set<String> names) {
        switch (syntax) {
            case Syntax.Constant _ -> { }
            case Syntax.Name(String name) -> {
                if (!parameters.contains(name)) {
                    names.add(name);
                }
            }
            case Syntax.Call call -> call.arguments().forEach(argument -> addColumns(argument, parameters, names));
            case Syntax.Lambda lambda -> {
                Set<String> hidden = new HashSet<>(parameters);
                hidden.addAll(lambda.parameters());
                addColumns(lambda.body(), hidden, names);
            }
        }
    }

    static RowanException fault(String text, int position, String problem) {
        int from = Math.max(0, position - EXCERPT_RADIUS);
        int to = Math.min(text.length(), position + EXCERPT_RADIUS);
        String excerpt = (from > 0 ? "..." : "") + text.substring(from, to) + (to < text.length() ? "..." : "");
        return RowanException.invalid("%s, at position %d of expression [%s]", problem, position, excerpt);
    }
}
