package dev.rowan.engine.function.array;

import dev.rowan.engine.aggregate.collect.ExactQuantile;
import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.FunctionRegistry;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.ScalarFunction;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.ValueOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The functions that build, measure and cut arrays. Each takes a multi-value string or a scalar as an array too. */
public final class ArrayFunctions {
    private ArrayFunctions() {}

    public static void register(FunctionRegistry registry) {
        registry.add("array", new Constructor()).takesLists();
        registry.kernel("array_length", ArrayFunctions::bindLength, ArrayKernels::length).takesLists();
        registry.kernel("array_offset", ArrayFunctions::bindElement, ArrayKernels.element(0)).takesLists();
        registry.kernel("array_ordinal", ArrayFunctions::bindElement, ArrayKernels.element(1)).takesLists();
        registry.kernel("array_slice", ArrayFunctions::bindSlice, ArrayKernels::slice).takesLists();
        registry.kernel("array_to_string", ArrayFunctions::bindJoin, ArrayKernels::join).takesLists();
        registry.add("string_to_array", new Split());

        registry.add("array_concat", new Concatenation()).takesLists();
        registry.rewrite("array_append", arguments -> add(arguments, "array_concat")).takesLists();
        registry.rewrite("array_prepend", ArrayFunctions::prepend).takesLists();
        registry.strict("array_set_add_all", ArrayFunctions::bindPair, ArrayFunctions::union).takesLists();
        registry.rewrite("array_set_add", arguments -> add(arguments, "array_set_add_all")).takesLists();

        registry.strict("array_quantile", ArrayFunctions::bindQuantile, ArrayFunctions::quantile).takesLists();
        registry.add("map", new MapFunction(1)).takesLists();
        registry.add("cartesian_map", new MapFunction(Arguments.ANY_NUMBER)).takesLists();
        registry.add("filter", new Search(Search.Answer.MATCHES)).takesLists();
        registry.add("any", new Search(Search.Answer.ANY)).takesLists().predicate();
        registry.add("all", new Search(Search.Answer.ALL)).takesLists().predicate();
        registry.add("fold", new Fold(3)).takesLists();
        registry.add("cartesian_fold", new Fold(Arguments.ANY_NUMBER)).takesLists();

        Membership.register(registry);
        MultiValueFunctions.register(registry);
    }

    static Expr asArray(Expr value) {
        return Functions.cast(value, DataType.arrayOf(value.type().elementOrSelf()));
    }

    /** An array cannot hold a multi-value string, which becomes an array in turn. */
    static Expr asElement(Expr value) {
        return value.type().equals(DataType.MULTI_STRING) ? asArray(value) : value;
    }

    private static Expr bindLength(Arguments arguments) {
        arguments.expect(1);
        return arguments.call(DataType.LONG, asArray(arguments.get(0)));
    }

    private static Expr bindElement(Arguments arguments) {
        arguments.expect(2);
        Expr array = asArray(arguments.get(0));
        return arguments.call(array.type().elementOrSelf(), array, arguments.as(1, DataType.LONG));
    }

    private static Expr bindSlice(Arguments arguments) {
        arguments.expect(2, 3);
        Expr array = asArray(arguments.get(0));
        Expr end = arguments.size() == 3 ? arguments.as(2, DataType.LONG) : Functions.call("array_length", array);
        return arguments.call(array.type(), array, arguments.as(1, DataType.LONG), end);
    }

    private static Expr bindJoin(Arguments arguments) {
        arguments.expect(2);
        return arguments.call(
                DataType.STRING, arguments.as(0, DataType.arrayOf(DataType.STRING)), arguments.as(1, DataType.STRING));
    }

    /** As in Druid, the first array decides the type. */
    private static Expr bindPair(Arguments arguments) {
        arguments.expect(2);
        Expr first = asArray(arguments.get(0));
        return arguments.call(first.type(), first, arguments.as(1, first.type()));
    }

    private static Expr add(Arguments arguments, String function) {
        arguments.expect(2);
        return Functions.call(function, arguments.get(0), oneElement(arguments.get(1), arguments.get(0)));
    }

    private static Expr prepend(Arguments arguments) {
        arguments.expect(2);
        return Functions.call("array_concat", oneElement(arguments.get(0), arguments.get(1)), arguments.get(1));
    }

    private static Expr oneElement(Expr value, Expr array) {
        return Functions.call("array", Functions.cast(value, array.type().elementOrSelf()));
    }

    private static List<@Nullable Object> union(List<Object> arrays) {
        Set<@Nullable Object> elements = new TreeSet<>(ValueOrder::compare);
        arrays.forEach(array -> elements.addAll((List<?>) array));
        return new ArrayList<>(elements);
    }

    private static Expr bindQuantile(Arguments arguments) {
        arguments.expect(2);
        return arguments.call(
                DataType.DOUBLE, arguments.as(0, DataType.arrayOf(DataType.DOUBLE)), arguments.as(1, DataType.DOUBLE));
    }

    private static double quantile(List<Object> arguments) {
        double[] values = ((List<?>) arguments.getFirst())
                .stream().filter(Objects::nonNull).mapToDouble(Double.class::cast).toArray();
        double fraction = Math.clamp((Double) arguments.getLast(), 0, 1);
        return values.length == 0 ? Double.NaN : ExactQuantile.of(values, values.length, fraction);
    }

    private static final class Constructor implements ScalarFunction {
        @Override
        public Expr bind(Arguments arguments) {
            DataType common = Arguments.commonType(arguments.all());
            DataType element = common.equals(DataType.MULTI_STRING) ? DataType.arrayOf(DataType.STRING) : common;
            List<Expr> elements = arguments.allAs(element);
            List<@Nullable Object> constants = new ArrayList<>();
            for (Expr value : elements) {
                if (!(value instanceof Expr.Literal literal)) {
                    return arguments.call(DataType.arrayOf(element), elements);
                }
                constants.add(literal.value());
            }
            return new Expr.Literal(constants, DataType.arrayOf(element));
        }

        @Override
        public Evaluator compile(Expr.Call call, ExprCompiler compiler) {
            return compiler.apply(ArrayKernels.construct(call.type().elementOrSelf()), call.arguments());
        }
    }

    private static final class Concatenation implements ScalarFunction {
        @Override
        public Expr bind(Arguments arguments) {
            return bindPair(arguments);
        }

        @Override
        public Evaluator compile(Expr.Call call, ExprCompiler compiler) {
            return compiler.apply(ArrayKernels.concatenate(call.type().elementOrSelf()), call.arguments());
        }
    }
}
