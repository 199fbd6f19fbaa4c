package dev.rowan.engine.function;

import dev.rowan.engine.type.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Functions by name, and the short ways to define one. */
public final class FunctionRegistry {
    /** The body of a function of three parameters. */
    public interface Ternary<A, B, C> {
        @Nullable Object apply(A first, B second, C third);
    }

    /** The body of a function of four parameters. */
    public interface Quaternary<A, B, C, D> {
        @Nullable Object apply(A first, B second, C third, D fourth);
    }

    private final Map<String, Definition> definitions = new HashMap<>();

    FunctionRegistry() {}

    Set<String> names() {
        return definitions.keySet();
    }

    @Nullable Definition find(String name) {
        return definitions.get(name);
    }

    public Definition add(String name, ScalarFunction function) {
        Definition definition = new Definition(function);
        if (definitions.put(name, definition) != null) {
            throw new IllegalStateException("Two functions are named " + name);
        }
        return definition;
    }

    /** A function that always binds to an expression of other functions. */
    public Definition rewrite(String name, Binder binder) {
        return add(name, new BoxedFunction(binder, _ -> {
            throw new IllegalStateException(name + " was not bound");
        }));
    }

    public Definition kernel(String name, Binder binder, Kernel kernel) {
        return add(name, new KernelFunction(binder, kernel, false));
    }

    /** A boxed function whose body also sees nulls. */
    public Definition nullAware(String name, Binder binder, RowFunction body) {
        return add(name, new BoxedFunction(binder, _ -> body));
    }

    /** A boxed function that is null wherever an argument is. */
    public Definition strict(String name, Binder binder, Function<List<Object>, @Nullable Object> body) {
        return nullAware(name, binder, values -> values.contains(null) ? null : body.apply(List.copyOf(values)));
    }

    @SuppressWarnings("unchecked")
    public <A> Definition strict(String name, DataType result, Parameter<A> first, Function<A, @Nullable Object> body) {
        return add(name, Signature.of(result, first).boxed(read -> body.apply((A) read[0])));
    }

    @SuppressWarnings("unchecked")
    public <A, B> Definition strict(
            String name,
            DataType result,
            Parameter<A> first,
            Parameter<B> second,
            BiFunction<A, B, @Nullable Object> body) {
        return add(name, Signature.of(result, first, second).boxed(read -> body.apply((A) read[0], (B) read[1])));
    }

    @SuppressWarnings("unchecked")
    public <A, B, C> Definition strict(
            String name,
            DataType result,
            Parameter<A> first,
            Parameter<B> second,
            Parameter<C> third,
            Ternary<A, B, C> body) {
        Signature signature = Signature.of(result, first, second, third);
        return add(name, signature.boxed(read -> body.apply((A) read[0], (B) read[1], (C) read[2])));
    }

    @SuppressWarnings("unchecked")
    public <A, B, C, D> Definition strict(
            String name,
            DataType result,
            Parameter<A> first,
            Parameter<B> second,
            Parameter<C> third,
            Parameter<D> fourth,
            Quaternary<A, B, C, D> body) {
        Signature signature = Signature.of(result, first, second, third, fourth);
        return add(name, signature.boxed(read -> body.apply((A) read[0], (B) read[1], (C) read[2], (D) read[3])));
    }

    public Definition doubles(String name, Kernel kernel) {
        return add(name, new KernelFunction(Signature.of(DataType.DOUBLE, Parameter.REAL), kernel, true));
    }

    public Definition doublePairs(String name, DoubleBinaryOperator operator) {
        Signature signature = Signature.of(DataType.DOUBLE, Parameter.REAL, Parameter.REAL);
        return kernel(name, signature, NumberKernels.doublePairs(operator));
    }

    public Definition longs(String name, LongUnaryOperator operator) {
        return kernel(name, Signature.of(DataType.LONG, Parameter.WHOLE), NumberKernels.longs(operator));
    }

    public Definition longPairs(String name, LongBinaryOperator operator) {
        Signature signature = Signature.of(DataType.LONG, Parameter.WHOLE, Parameter.WHOLE);
        return kernel(name, signature, NumberKernels.longPairs(operator));
    }
}
