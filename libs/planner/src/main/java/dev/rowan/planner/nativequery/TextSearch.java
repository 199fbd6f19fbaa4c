package dev.rowan.planner.nativequery;

import static dev.rowan.engine.function.Functions.call;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;

/** Lowers the search specs that the search query, filter and extraction function share. */
final class TextSearch {
    private TextSearch() {}

    static Expr matches(Expr column, Clause search) {
        Expr text = Terms.text(column);
        return switch (search.type()) {
            case "all" -> Expr.Literal.TRUE;
            case "regex" -> finds(text, search.get("pattern"));
            case "insensitive_contains" -> contains(text, search.get("value"), false);
            case "contains" -> contains(text, search.get("value"), isCaseSensitive(search));
            case "fragment" -> Terms.anyValue(text, value -> Functions.and(
                    search.get("values").required().map(part -> contains(value, part, isCaseSensitive(search)))));
            default -> throw search.unknownType("search");
        };
    }

    /** Whether the regular expression matches anywhere in the value. */
    static Expr finds(Expr column, Clause pattern) {
        return pattern.parse(regex -> call("regexp_like", Terms.text(column), Expr.of(regex)));
    }

    private static Expr contains(Expr text, Clause part, boolean caseSensitive) {
        // Some clients leave an empty string out.
        return call(caseSensitive ? "contains_string" : "icontains_string", text, Expr.of(part.text("")));
    }

    private static boolean isCaseSensitive(Clause search) {
        return search.get("caseSensitive", "case_sensitive").flag(false);
    }
}
