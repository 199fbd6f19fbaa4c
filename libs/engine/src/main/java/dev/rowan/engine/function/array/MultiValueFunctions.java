package dev.rowan.engine.function.array;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.Binder;
import dev.rowan.engine.function.FunctionRegistry;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.ArrayVector;
import java.util.List;
import java.util.function.BinaryOperator;

/** The functions that take a multi-value string whole. */
public final class MultiValueFunctions {
    private static final DataType STRINGS = DataType.arrayOf(DataType.STRING);

    private MultiValueFunctions() {}

    public static void register(FunctionRegistry registry) {
        registry.add(MultiValueMap.NAME, new MultiValueMap()).takesLists();
        registry.add(MultiValueAny.NAME, new MultiValueAny()).takesLists().predicate();
        registry.rewrite("mv_to_array", arguments -> only(arguments, STRINGS)).takesLists();
        registry.rewrite("array_to_mv", arguments -> only(arguments, DataType.MULTI_STRING)).takesLists();
        registry.kernel(
                        "mv_harmonize_nulls",
                        arguments -> arguments.call(STRINGS, only(arguments, STRINGS)),
                        (inputs, _, scratch) -> Elements.emptyAsOneNull((ArrayVector) inputs[0], scratch))
                .takesLists();
        registry.rewrite("mv_contains", arguments -> search(arguments, "array_contains")).takesLists();
        registry.rewrite("mv_overlap", arguments -> search(arguments, "array_overlap")).takesLists();
        filter(registry, "mv_filter_only", (value, kept) -> Functions.call("scalar_in_array", value, kept));
        filter(registry, "mv_filter_none",
                (value, dropped) -> Functions.call("nottrue", Functions.call("scalar_in_array", value, dropped)));
        filter(registry, "mv_filter_regex", (value, pattern) -> Functions.call(
                "regexp_like", value, Functions.call("concat", Expr.of("^(?:"), pattern, Expr.of(")$"))));
        filter(registry, "mv_filter_prefix",
                (value, prefix) -> Functions.call("==", Functions.call("strpos", value, prefix), Expr.of(0L)));
    }

    private static Expr only(Arguments arguments, DataType type) {
        arguments.expect(1);
        return arguments.as(0, type);
    }

    /** Unlike the array function, it takes a row without values for one that holds a null. */
    private static Expr search(Arguments arguments, String arrayFunction) {
        arguments.expect(2);
        Expr values = arguments.get(0);
        if (ArrayFunctions.asArray(arguments.get(1)) instanceof Expr.Literal sought
                && sought.value() instanceof List<?> constants
                && (constants.size() == 1 || arrayFunction.equals("array_overlap"))
                && values.type().equals(DataType.MULTI_STRING)) {
            // In this form a scan can answer it from the column's index.
            return Lambdas.overElements(MultiValueAny.NAME, values,
                    value -> Functions.call("istrue", Functions.call("scalar_in_array", value, sought)));
        }
        return Functions.call(arrayFunction, Functions.call("mv_harmonize_nulls", values), arguments.get(1));
    }

    private static void filter(FunctionRegistry registry, String name, BinaryOperator<Expr> keeps) {
        Binder binder = arguments -> {
            arguments.expect(2);
            Expr kept = Lambdas.overElements(
                    "filter", arguments.as(0, STRINGS), value -> keeps.apply(value, arguments.get(1)));
            return Functions.cast(kept, DataType.MULTI_STRING);
        };
        registry.rewrite(name, binder).takesLists();
    }
}
