package dev.rowan.planner.nativequery;

import static dev.rowan.engine.function.Functions.call;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.type.DataType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * The filters that compare a column with constants. The constants are converted, and not the column, wherever that
 * gives the same answer, so that scans can use their time ranges and indexes.
 */
final class ValueFilters {
    private ValueFilters() {}

    /** The {@code selector} filter, whose value is a string whatever the column is. */
    static Expr selector(Expr column, Clause value) {
        return value.isPresent() ? equal(column, Expr.of(value.text())) : call("isnull", column);
    }

    static Expr equalTo(Expr column, Clause filter) {
        DataType type = filter.get("matchValueType").dataType();
        Expr constant = literal(filter.get("matchValue").required(), type);
        return against(type, column, value -> equal(value, constant));
    }

    /** The {@code in} and {@code inType} filters. Unlike SQL's IN, a null in the list matches null. */
    static Expr in(Expr column, Clause values, DataType type) {
        List<Clause> items = values.required().items();
        if (items.isEmpty()) {
            return Expr.Literal.FALSE;
        }
        List<Expr> constants = items.stream().filter(Clause::isPresent).map(item -> literal(item, type)).toList();
        Expr listed = against(type, column, value -> isAmong(value, constants));
        return constants.size() < items.size() ? call("||", call("isnull", column), listed) : listed;
    }

    private static Expr isAmong(Expr column, List<Expr> constants) {
        DataType element = Terms.isMultiValue(column) ? DataType.STRING : column.type();
        List<Object> wanted = new ArrayList<>();
        for (Expr constant : constants) {
            if (inTypeOf(column, constant) instanceof Expr.Literal(Object value, DataType type)
                    && value != null && type.equals(element)) {
                wanted.add(value);
            }
        }
        return wanted.isEmpty() ? Terms.never(column) : call("in", column, Terms.list(element, wanted));
    }

    static Expr bound(Expr column, Clause filter) {
        StringOrder order = filter.get("ordering").isPresent() || !filter.get("alphaNumeric").flag(false)
                ? StringOrder.of(filter.get("ordering"))
                : StringOrder.ALPHANUMERIC;
        Ends ends = Ends.of(filter, "lowerStrict", "upperStrict");
        if (column.type().isNumeric() && order.isOwnOrderOf(column.type())) {
            return ends.test(column, end -> inTypeOf(column, Expr.of(end.text())));
        }
        Expr text = Terms.text(column);
        UnaryOperator<Expr> test = value -> ends.test(order.key(value), end -> order.key(Expr.of(end.text())));
        Expr inside = Terms.anyValue(text, test);
        // To this filter alone, null is the least string.
        boolean admitsNull = !ends.lower().isPresent() && !column.type().isNumeric();
        return admitsNull ? call("||", call("isnull", text), inside) : inside;
    }

    static Expr range(Expr column, Clause filter) {
        DataType type = filter.get("matchValueType").dataType();
        Ends ends = Ends.of(filter, "lowerOpen", "upperOpen");
        // The constants' type decides the order, so string ends put 10 before 9.
        Expr ordered = type.equals(DataType.STRING) && column.type().isNumeric() ? Terms.text(column) : column;
        return Terms.anyValue(ordered, one ->
                against(type, one, value -> ends.test(value, end -> inTypeOf(value, literal(end, type)))));
    }

    static Expr containsElement(Expr column, Clause filter) {
        Expr element = literal(filter.get("elementMatchValue"), filter.get("elementMatchValueType").dataType());
        return call("array_contains", column, call("array", element));
    }

    private static Expr equal(Expr column, Expr constant) {
        Expr converted = inTypeOf(column, constant);
        return isNull(converted) ? Terms.never(column) : call("==", column, converted);
    }

    /** Tests a column against constants of some type. Against numbers, text is read as a number or else fails. */
    private static Expr against(DataType constantType, Expr column, UnaryOperator<Expr> test) {
        if (column.type().equals(DataType.JSON)) {
            return test.apply(Functions.cast(column, constantType));
        }
        if (!constantType.isNumeric() || !column.type().druidName().equals("STRING")) {
            return test.apply(column);
        }
        return Terms.anyValue(column, text ->
                call("||", call("istrue", test.apply(Functions.cast(text, DataType.DOUBLE))), Terms.never(text)));
    }

    private static Expr literal(Clause value, DataType type) {
        if (!value.isPresent()) {
            return Expr.nullOf(type);
        }
        return switch (type.kind()) {
            case STRING, MULTI_STRING -> Expr.of(value.text());
            case LONG, FLOAT, DOUBLE -> {
                Expr number = value.json().isBoolean() ? Expr.of(value.flag(false) ? 1 : 0) : number(value.text());
                if (isNull(number)) {
                    throw value.invalid("It is not a " + type);
                }
                yield type.equals(DataType.FLOAT) ? Functions.cast(number, type) : number;
            }
            case ARRAY, JSON, SKETCH -> Functions.cast(new Expr.Literal(value.value(), DataType.JSON), type);
        };
    }

    /** The constant in the column's type, or as a fraction for a LONG column, or null where it is no number. */
    private static Expr inTypeOf(Expr column, Expr constant) {
        DataType type = column.type();
        if (type.isNumeric()) {
            Expr number = constant instanceof Expr.Literal(String text, _) ? number(text) : constant;
            return type.isFloatingPoint() && number.type().isNumeric() ? Functions.cast(number, type) : number;
        }
        if (type.kind() == DataType.Kind.ARRAY) {
            return Functions.cast(constant, DataType.wider(type, constant.type()));
        }
        return constant.type().isNumeric() ? Terms.text(constant) : constant;
    }

    /** A LONG where the text is a whole number, without the rounding of a trip through DOUBLE. */
    static Expr number(String text) {
        try {
            double approximate = Double.parseDouble(text);
            boolean mayBeWhole = approximate == Math.rint(approximate) && Math.abs(approximate) <= Long.MAX_VALUE;
            return mayBeWhole ? wholeOr(text, approximate) : Expr.of(approximate);
        } catch (NumberFormatException _) {
            return Expr.nullOf(DataType.DOUBLE);
        }
    }

    private static Expr wholeOr(String text, double approximate) {
        try {
            return Expr.of(new BigDecimal(text.strip()).longValueExact());
        } catch (ArithmeticException _) {
            return Expr.of(approximate);
        }
    }

    private static boolean isNull(Expr value) {
        return value instanceof Expr.Literal literal && literal.value() == null;
    }

    private record Ends(Clause lower, boolean lowerOpen, Clause upper, boolean upperOpen) {
        static Ends of(Clause filter, String lowerFlag, String upperFlag) {
            Ends ends = new Ends(filter.get("lower"), filter.get(lowerFlag).flag(false),
                    filter.get("upper"), filter.get(upperFlag).flag(false));
            if (!ends.lower.isPresent() && !ends.upper.isPresent()) {
                throw filter.invalid("It needs [lower], [upper] or both");
            }
            return ends;
        }

        Expr test(Expr value, Function<Clause, Expr> constant) {
            List<Expr> terms = new ArrayList<>();
            if (lower.isPresent()) {
                terms.add(call(lowerOpen ? ">" : ">=", value, end(lower, constant)));
            }
            if (upper.isPresent()) {
                terms.add(call(upperOpen ? "<" : "<=", value, end(upper, constant)));
            }
            return Functions.and(terms);
        }

        private static Expr end(Clause end, Function<Clause, Expr> constant) {
            Expr value = constant.apply(end);
            if (isNull(value)) {
                throw end.invalid("[" + end.json().asString("") + "] cannot be compared with the column");
            }
            return value;
        }
    }
}
