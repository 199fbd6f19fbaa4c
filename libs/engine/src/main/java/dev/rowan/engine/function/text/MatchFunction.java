package dev.rowan.engine.function.text;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.Binder;
import dev.rowan.engine.function.BoxedFunction;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.Parameter;
import dev.rowan.engine.function.RowFunction;
import dev.rowan.engine.function.ScalarFunction;
import dev.rowan.engine.type.DataType;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A test of a string against a pattern.
 *
 * @param parser makes a matcher from the values of the arguments after the first
 */
record MatchFunction(Binder binder, Function<List<String>, TextMatcher> parser) implements ScalarFunction {
    @Override
    public Expr bind(Arguments arguments) {
        return binder.bind(arguments);
    }

    @Override
    public Evaluator compile(Expr.Call call, ExprCompiler compiler) {
        TextFilter filter = selector(call, compiler);
        if (filter != null) {
            return filter;
        }
        Function<@Nullable Object, @Nullable Object> matchers =
                Parameter.ANY.map(values -> parser.apply(texts((List<?>) values))).newReader();
        RowFunction body = values -> {
            if (values.contains(null)) {
                return null;
            }
            byte[] text = String.valueOf(values.getFirst()).getBytes(StandardCharsets.UTF_8);
            return matchers.apply(texts(values.subList(1, values.size()))) instanceof TextMatcher matcher
                    && matcher.matches(text, 0, text.length);
        };
        return new BoxedFunction(binder, _ -> body).compile(call, compiler);
    }

    private static List<String> texts(List<?> values) {
        return values.stream().map(String::valueOf).toList();
    }

    @Override
    public @Nullable TextFilter selector(Expr.Call call, ExprCompiler compiler) {
        List<String> pattern = literalPattern(call);
        return pattern == null ? null : new TextFilter(call.arguments().getFirst(), parser.apply(pattern), compiler);
    }

    /** The values of the arguments after the first, if they are all literals. */
    static @Nullable List<String> literalPattern(Expr bound) {
        if (!(bound instanceof Expr.Call call)) {
            return null;
        }
        List<String> pattern = new ArrayList<>();
        for (Expr argument : call.arguments().subList(1, call.arguments().size())) {
            if (!(argument instanceof Expr.Literal(String text, DataType _))) {
                return null;
            }
            pattern.add(text);
        }
        return pattern;
    }
}
