package dev.rowan.engine.expr;

import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A typed scalar expression over the columns of one input. It is plain data, and equal expressions are equal. */
public sealed interface Expr {
    DataType type();

    record Column(int index, DataType type) implements Expr {}

    /** A boxed value, as {@link DataType.Kind} describes. A null literal fits wherever any type is wanted. */
    record Literal(@Nullable Object value, DataType type) implements Expr {
        public static final Literal TRUE = new Literal(1L, DataType.LONG);
        public static final Literal FALSE = new Literal(0L, DataType.LONG);
    }

    /** Made by {@code Functions.call}, which checks and converts the arguments. Names are Druid's native ones. */
    record Call(String function, List<Expr> arguments, DataType type) implements Expr {
        public Call {
            arguments = List.copyOf(arguments);
        }
    }

    /** The argument of a function such as {@code map}. The body may also use the input's columns. */
    record Lambda(List<Variable> parameters, Expr body) implements Expr {
        public Lambda {
            parameters = List.copyOf(parameters);
        }

        @Override
        public DataType type() {
            return body.type();
        }
    }

    /** A parameter of the nearest enclosing lambda that has one of this name. */
    record Variable(String name, DataType type) implements Expr {}

    static Literal of(long value) {
        return new Literal(value, DataType.LONG);
    }

    static Literal of(double value) {
        return new Literal(value, DataType.DOUBLE);
    }

    static Literal of(@Nullable String value) {
        return new Literal(value, DataType.STRING);
    }

    static Literal nullOf(DataType type) {
        return new Literal(null, type);
    }

    /** A reference to each column of an input, in order. */
    static List<Expr> columnsOf(List<DataType> types) {
        return IntStream.range(0, types.size()).<Expr>mapToObj(i -> new Column(i, types.get(i))).toList();
    }

    static List<DataType> typesOf(List<? extends Expr> expressions) {
        List<DataType> types = new ArrayList<>(expressions.size());
        for (Expr expression : expressions) {
            types.add(expression.type());
        }
        return types;
    }

    /** The indexes of the columns that this reads. */
    default BitSet columns() {
        BitSet used = new BitSet();
        addColumns(this, used);
        return used;
    }

    private static void addColumns(Expr expression, BitSet used) {
        switch (expression) {
            case Column column -> used.set(column.index());
            case Call call -> call.arguments().forEach(argument -> addColumns(argument, used));
            case Lambda lambda -> addColumns(lambda.body(), used);
            case Literal _, Variable _ -> { }
        }
    }

    /** This expression with each column replaced by another expression of the same type. */
    default Expr replaceColumns(Function<Column, Expr> replacement) {
        return switch (this) {
            case Column column -> replacement.apply(column);
            case Call call -> {
                List<Expr> arguments = new ArrayList<>(call.arguments().size());
                for (Expr argument : call.arguments()) {
                    arguments.add(argument.replaceColumns(replacement));
                }
                yield new Call(call.function(), arguments, call.type());
            }
            case Lambda lambda -> new Lambda(lambda.parameters(), lambda.body().replaceColumns(replacement));
            case Literal _, Variable _ -> this;
        };
    }

    /** The terms that must all be true for this condition to be: none for {@link Literal#TRUE}. */
    default List<Expr> conjuncts() {
        if (this instanceof Call call && call.function().equals("&&")) {
            List<Expr> terms = new ArrayList<>();
            call.arguments().forEach(argument -> terms.addAll(argument.conjuncts()));
            return terms;
        }
        return equals(Literal.TRUE) ? List.of() : List.of(this);
    }
}
