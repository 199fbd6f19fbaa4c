package dev.rowan.engine.function.text;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.FunctionRegistry;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.Parameter;
import dev.rowan.engine.function.Signature;
import dev.rowan.engine.function.operator.Relation;
import dev.rowan.engine.type.DataType;
import java.util.List;

/** LIKE, and the tests for a substring. */
public final class Like {
    private static final Signature LIKE =
            Signature.of(DataType.LONG, Parameter.TEXT, Parameter.TEXT, Parameter.TEXT.nullable(""));
    private static final Signature TWO_TEXTS = Signature.of(DataType.LONG, Parameter.TEXT, Parameter.TEXT);

    private Like() {}

    public static void register(FunctionRegistry registry) {
        registry.add("like", new MatchFunction(Like::bind, Like::parse)).predicate();
        registry.add("contains_string", new MatchFunction(TWO_TEXTS, values -> containing(values.getFirst())))
                .predicate();
        registry.rewrite("icontains_string", Like::bindIgnoringCase).predicate();
    }

    private static Expr bindIgnoringCase(Arguments arguments) {
        arguments.expect(2);
        List<Expr> folded = arguments.all().stream().map(text -> Functions.call(LetterCase.FOLD, text)).toList();
        return Functions.call("contains_string", folded);
    }

    private static Expr bind(Arguments arguments) {
        Expr bound = LIKE.bind(arguments);
        List<String> pattern = MatchFunction.literalPattern(bound);
        String onlyMatch = pattern == null ? null : parse(pattern).onlyMatch();
        return onlyMatch == null ? bound : Relation.EQUAL.call(arguments.as(0, DataType.STRING), Expr.of(onlyMatch));
    }

    private static LikePattern parse(List<String> values) {
        return LikePattern.parse(values.getFirst(), values.size() > 1 ? values.get(1) : "");
    }

    static LikePattern containing(String text) {
        return LikePattern.parse("%" + text.replace("!", "!!").replace("%", "!%").replace("_", "!_") + "%", "!");
    }
}
