package dev.rowan.engine.function;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The parameters and result of a function that is null wherever an argument is. */
public record Signature(DataType result, List<Parameter<?>> parameters) implements Binder {
    public static Signature of(DataType result, Parameter<?>... parameters) {
        return new Signature(result, List.of(parameters));
    }

    @Override
    public Expr bind(Arguments arguments) {
        int required = 0;
        for (Parameter<?> parameter : parameters) {
            required += parameter.fallback() == null ? 1 : 0;
        }
        arguments.expect(required, parameters.size());
        List<Expr> bound = new ArrayList<>(parameters.size());
        boolean anyNull = false;
        for (int i = 0; i < parameters.size(); i++) {
            bound.add(parameters.get(i).bind(arguments, i));
            anyNull |= Arguments.isNull(bound.get(i));
        }
        return anyNull ? Expr.nullOf(result) : arguments.call(result, bound);
    }

    /** The function whose body gets what the parameters have read. */
    public ScalarFunction boxed(Function<Object[], @Nullable Object> body) {
        return boxed(this, body);
    }

    /** @param binder ends in {@link #bind} wherever it keeps the call */
    public ScalarFunction boxed(Binder binder, Function<Object[], @Nullable Object> body) {
        return new BoxedFunction(binder, _ -> {
            var readers = parameters.stream().map(Parameter::newReader).toList();
            Object[] read = new Object[readers.size()];
            return values -> {
                for (int i = 0; i < read.length; i++) {
                    Object value = readers.get(i).apply(values.get(i));
                    if (value == null) {
                        return null;
                    }
                    read[i] = value;
                }
                return body.apply(read);
            };
        });
    }
}
