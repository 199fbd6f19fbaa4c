package dev.rowan.engine.function.array;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.FunctionRegistry;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.ValueOrder;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The functions that look for values in arrays. Null is a value like any other, and equals null. */
final class Membership {
    private static final String HAS_MATCH = "array_has_match";
    private static final String FIRST_MATCH = "array_first_match";

    /** Up to this many constants, a pass over the elements for each is faster than a set for each row. */
    private static final int FEW_CONSTANTS = 16;

    private Membership() {}

    static void register(FunctionRegistry registry) {
        registry.add(HAS_MATCH, new Search(Search.Answer.ANY_OR_NULL))
                .takesLists()
                .predicate();
        registry.add(FIRST_MATCH, new Search(Search.Answer.FIRST_OFFSET)).takesLists();
        registry.nullAware("array_contains", Membership::bindContains, arrays -> compare(arrays, true))
                .takesLists()
                .predicate();
        registry.nullAware("array_overlap", Membership::bindOverlap, arrays -> compare(arrays, false))
                .takesLists()
                .predicate();
        registry.rewrite("array_offset_of", Membership::offsetOf).takesLists();
        registry.rewrite("array_ordinal_of", arguments -> Functions.call("+", offsetOf(arguments), Expr.of(1L)))
                .takesLists();
        registry.rewrite("scalar_in_array", Membership::scalarInArray).takesLists();
    }

    private static Expr offsetOf(Arguments arguments) {
        arguments.expect(2);
        return find(FIRST_MATCH, arguments.get(0), arguments.get(1));
    }

    private static Expr find(String function, Expr array, Expr value) {
        Expr sought = value.type().equals(DataType.MULTI_STRING) ? Functions.cast(value, DataType.STRING) : value;
        return Lambdas.overElements(function, array, element -> Functions.call("notdistinctfrom", element, sought));
    }

    private static boolean seeksOneElement(Arguments arguments) {
        arguments.expect(2);
        return !arguments.type(1).hasElements()
                || arguments.type(0).elementOrSelf().equals(arguments.type(1));
    }

    private static Expr bindContains(Arguments arguments) {
        arguments.expect(2);
        Expr array = arguments.get(0);
        if (seeksOneElement(arguments)) {
            return find(HAS_MATCH, array, arguments.get(1));
        }
        if (arguments.get(1) instanceof Expr.Literal(List<?> values, DataType type)
                && !values.isEmpty()
                && values.size() <= FEW_CONSTANTS) {
            return Functions.and(values.stream()
                    .map(value -> find(HAS_MATCH, array, new Expr.Literal(value, type.elementOrSelf())))
                    .toList());
        }
        return bindPair(arguments);
    }

    private static Expr bindOverlap(Arguments arguments) {
        if (seeksOneElement(arguments)) {
            return find(HAS_MATCH, arguments.get(0), arguments.get(1));
        }
        if (arguments.get(1) instanceof Expr.Literal(List<?> _, DataType type)
                && ExprCompiler.isScalar(type.elementOrSelf())
                && ExprCompiler.isScalar(arguments.type(0).elementOrSelf())) {
            return Lambdas.overElements(
                    HAS_MATCH,
                    arguments.get(0),
                    element -> Functions.call("scalar_in_array", element, arguments.get(1)));
        }
        return bindPair(arguments);
    }

    private static Expr bindPair(Arguments arguments) {
        DataType element = DataType.wider(
                arguments.type(0).elementOrSelf(), arguments.type(1).elementOrSelf());
        return arguments.call(DataType.LONG, arguments.allAs(DataType.arrayOf(element)));
    }

    /** Whether the first array holds all, or any, of the second. A null in place of the second stands for one null. */
    private static @Nullable Boolean compare(List<@Nullable Object> arrays, boolean needsAll) {
        if (!(arrays.getFirst() instanceof List<?> elements)) {
            return null;
        }
        Set<@Nullable Object> present = new TreeSet<>(ValueOrder::compare);
        present.addAll(elements);
        List<?> sought = arrays.getLast() instanceof List<?> values ? values : Collections.singletonList(null);
        return needsAll ? present.containsAll(sought) : sought.stream().anyMatch(present::contains);
    }

    /** Like SQL's IN, except that a null in the array matches null and makes no other answer unknown. */
    private static Expr scalarInArray(Arguments arguments) {
        arguments.expect(2);
        Expr value = arguments.get(0);
        Expr array = ArrayFunctions.asArray(arguments.get(1));
        if (array instanceof Expr.Literal(List<?> values, DataType type)) {
            List<?> known = values.stream().filter(Objects::nonNull).toList();
            Expr isNull = Functions.call("isnull", value);
            Expr found = known.isEmpty()
                    ? Functions.call("&&", isNull, Expr.nullOf(DataType.LONG))
                    : Functions.call("in", value, new Expr.Literal(known, type));
            return known.size() == values.size() ? found : Functions.call("||", isNull, found);
        }
        Expr unknownIfNull = Functions.call("&&", Functions.call("isnull", value), Expr.nullOf(DataType.LONG));
        return Functions.call("||", Functions.call("array_overlap", array, value), unknownIfNull);
    }
}
