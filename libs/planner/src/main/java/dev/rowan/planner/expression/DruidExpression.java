package dev.rowan.planner.expression;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.type.DataType;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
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

    /** The multi-value columns that it never takes as lists, and so means one value at a time. */
    public List<String> mappedColumns(Scope scope) {
        Set<String> lists = new HashSet<>();
        addListColumns(syntax, lists);
        return columns().stream()
                .filter(name -> !lists.contains(name) && scope.column(name).type().equals(DataType.MULTI_STRING))
                .toList();
    }

    private static void addListColumns(Syntax syntax, Set<String> names) {
        if (syntax instanceof Syntax.Lambda lambda) {
            addListColumns(lambda.body(), names);
        } else if (syntax instanceof Syntax.Call call) {
            for (int i = 0; i < call.arguments().size(); i++) {
                if (takesList(call, i)) {
                    addColumns(call.arguments().get(i), Set.of(), names);
                } else {
                    addListColumns(call.arguments().get(i), names);
                }
            }
        }
    }

    private static boolean takesList(Syntax.Call call, int argument) {
        String function = call.function();
        return switch (function) {
            case "array_append", "array_set_add", "array_offset_of", "array_ordinal_of" -> argument == 0;
            case "array_prepend", "scalar_in_array" -> argument == 1;
            case "cast" -> call.arguments().getLast() instanceof Syntax.Constant(Expr.Literal(String type, DataType _))
                    && type.toUpperCase(Locale.ROOT).contains("ARRAY");
            default -> function.startsWith("array")
                    || function.startsWith("mv_")
                    || (argument > 0 && call.arguments().getFirst() instanceof Syntax.Lambda);
        };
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
