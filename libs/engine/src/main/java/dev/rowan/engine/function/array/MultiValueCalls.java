package dev.rowan.engine.function.array;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Binds a scalar function to multi-value strings as Druid does. The function runs for each value; a row without values
 * counts as one null. A column that appears twice gives the same value both times, and different columns give every
 * combination. A predicate is true if it is true for any value.
 */
public final class MultiValueCalls {
    /** A negative predicate holds where the positive one holds for no value. */
    private static final Map<String, String> POSITIVE_FORMS =
            Map.of("!=", "==", "notnull", "isnull", "isdistinctfrom", "notdistinctfrom");

    private static final String VARIABLE = "$ value ";
    private static final Set<String> CHOICES = Set.of("case_searched", "if");
    private static final Set<String> CONNECTIVES = Set.of("!", "&&", "||", "istrue", "isfalse", "nottrue", "notfalse");

    private final List<Expr> sources = new ArrayList<>();
    private final List<Expr.Variable> variables = new ArrayList<>();

    private MultiValueCalls() {}

    /** The bound call, or null where no argument has several values. */
    public static @Nullable Expr bind(Arguments arguments, boolean predicate) {
        String function = arguments.function();
        boolean choosesText = CHOICES.contains(function) && choosesText(arguments.all());
        boolean mapped = false;
        for (Expr argument : arguments.all()) {
            mapped |= argument.type().equals(DataType.MULTI_STRING)
                    || (predicate && isNumberOfValues(argument))
                    || (choosesText && testsValues(argument));
        }
        if (!mapped) {
            return null;
        }
        String positive = POSITIVE_FORMS.get(function);
        if (positive != null) {
            return Functions.call("!", Functions.call(positive, arguments.all()));
        }
        MultiValueCalls call = new MultiValueCalls();
        Expr body = Functions.call(
                function, arguments.all().stream().map(argument -> call.oneValue(argument, choosesText)).toList());
        if (body instanceof Expr.Literal || call.sources.isEmpty()) {
            return body;
        }
        if (!ExprCompiler.isScalar(body.type())) {
            return Functions.call(function, arguments.all().stream().map(MultiValueCalls::asPlainString).toList());
        }
        List<Expr> bound = new ArrayList<>(call.sources);
        bound.addFirst(new Expr.Lambda(call.variables, body));
        return Functions.call(predicate ? MultiValueAny.NAME : MultiValueMap.NAME, bound);
    }

    private static Expr asPlainString(Expr argument) {
        return argument.type().equals(DataType.MULTI_STRING) ? Functions.cast(argument, DataType.STRING) : argument;
    }

    private static boolean isNumberOfValues(Expr argument) {
        return argument instanceof Expr.Call call
                && call.type().isNumeric()
                && call.function().equals("cast")
                && call.arguments().getFirst().type().equals(DataType.MULTI_STRING);
    }

    /** A choice between strings relabels each value, while one between numbers, as in a sum, is made once a row. */
    private static boolean choosesText(List<Expr> arguments) {
        for (Expr argument : arguments) {
            if (argument.type().elementOrSelf().equals(DataType.STRING) && !Arguments.isNull(argument)) {
                return arguments.stream().noneMatch(other -> other.type().kind() == DataType.Kind.ARRAY);
            }
        }
        return false;
    }

    private static boolean testsValues(Expr condition) {
        return condition instanceof Expr.Call call
                && (isMappedPredicate(call)
                        || (CONNECTIVES.contains(call.function())
                                && call.arguments().stream().anyMatch(MultiValueCalls::testsValues)));
    }

    /** Whether the call was a scalar predicate, and not one of the whole row such as {@code mv_contains}. */
    private static boolean isMappedPredicate(Expr.Call call) {
        return call.function().equals(MultiValueAny.NAME)
                && ((Expr.Lambda) call.arguments().getFirst()).parameters().getFirst().name().startsWith(VARIABLE);
    }

    /** The argument for one value of each source. */
    private Expr oneValue(Expr argument, boolean opensConditions) {
        if (argument instanceof Expr.Call call) {
            boolean opens = opensConditions && testsValues(call);
            if (call.function().equals(MultiValueMap.NAME) || (opens && isMappedPredicate(call))) {
                List<Expr> values = call.arguments().stream().skip(1).map(this::variableFor).toList();
                return Lambdas.apply((Expr.Lambda) call.arguments().getFirst(), values);
            }
            if (opens) {
                return Functions.call(
                        call.function(), call.arguments().stream().map(term -> oneValue(term, true)).toList());
            }
            if (isNumberOfValues(call)) {
                return Functions.cast(oneValue(call.arguments().getFirst(), false), call.type());
            }
        }
        if (!argument.type().equals(DataType.MULTI_STRING)) {
            return argument;
        }
        return Arguments.isNull(argument) ? Expr.nullOf(DataType.STRING) : variableFor(argument);
    }

    private Expr variableFor(Expr source) {
        if (!sources.contains(source)) {
            variables.add(new Expr.Variable(VARIABLE + sources.size(), DataType.STRING));
            sources.add(source);
        }
        return variables.get(sources.indexOf(source));
    }
}
