package dev.rowan.planner.sql.function;

import static dev.rowan.engine.function.Functions.call;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.array.Lambdas;
import dev.rowan.engine.type.DataType;
import dev.rowan.planner.sql.type.SqlType;
import dev.rowan.planner.sql.type.SqlValue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Routines that stand for a piece of SQL's syntax, and cannot be called by name. */
public final class SyntaxRoutines {
    /** How the name of a parameter's or a lifted literal's routine begins. */
    public static final String SLOT = "?";
    public static final Routine<Expr> BETWEEN = of("BETWEEN(any, any, any)", Returns.BOOLEAN, SyntaxRoutines::between);
    /** The {@code ||} operator, which joins arrays as well as text. */
    public static final Routine<Expr> JOINED = of(
            "JOINED(text, text)",
            types -> types.stream().anyMatch(SqlType::array) ? Returns.MERGED.of(types) : SqlType.VARCHAR,
            a -> call(a.operands().stream().anyMatch(side -> side.type().array()) ? "array_concat" : "concat",
                    a.values()));
    public static final Routine<Expr> LIKE =
            of("LIKE(text, text, [text])", Returns.BOOLEAN, arguments -> call("like", arguments.values()));
    public static final Routine<Expr> IN = of("IN(any, any...)", Returns.BOOLEAN, SyntaxRoutines::in);

    private record SetKey(Expr tested, DataType type) {}

    private SyntaxRoutines() {}

    /** Calcite tells calls apart by name, so each slot and each type has its own. */
    public static Routine<Expr> slot(int slot, SqlType type) {
        return of(SLOT + slot + "()", _ -> type,
                arguments -> Casts.literal(arguments.slots().get(slot), arguments.session()));
    }

    /** The number of the slot whose routine has this name. */
    public static OptionalInt slotNamed(String name) {
        return name.startsWith(SLOT) ? OptionalInt.of(Integer.parseInt(name.substring(1))) : OptionalInt.empty();
    }

    public static Routine<Expr> timeLiteral(SqlType type) {
        return of(type + " LITERAL(text)", _ -> type,
                arguments -> Casts.literal(new SqlValue(type, arguments.text(0)), arguments.session()));
    }

    public static Routine<Expr> cast(SqlType type) {
        return of("CAST AS " + type + "(any)", _ -> type,
                arguments -> Casts.explicit(arguments.operands().getFirst(), type, arguments.session()));
    }

    public static Routine<Expr> jsonValue(SqlType type) {
        SqlType read = type.isTime() ? SqlType.VARCHAR : type.equals(SqlType.BOOLEAN) ? SqlType.BIGINT : type;
        return of("JSON_VALUE AS " + type + "(any, text)", _ -> type, arguments -> {
            Expr value = call("json_value", arguments.get(0), arguments.get(1), Expr.of(read.stored().toString()));
            return Casts.explicit(new Operand(value, read), type, arguments.session());
        });
    }

    private static Routine<Expr> of(String declaration, Returns returns, Function<Invocation, Expr> lowering) {
        return Routine.declare(declaration, returns, lowering).getFirst();
    }

    /** One and the same value of a multi-value string must meet both bounds. */
    private static Expr between(Invocation arguments) {
        List<Expr> values = arguments.unified();
        Expr tested = values.getFirst();
        UnaryOperator<Expr> within =
                value -> call("&&", call(">=", value, values.get(1)), call("<=", value, values.get(2)));
        if (!tested.type().equals(DataType.MULTI_STRING)) {
            return within.apply(tested);
        }
        Expr any = Lambdas.call("any", List.of("value"), value -> within.apply(value.getFirst()), List.of(tested));
        return call("case_searched", call("isnull", tested), Expr.nullOf(DataType.LONG), any);
    }

    /** Literals of one type become one set. A list that was lifted from the text comes as one array. */
    private static Expr in(Invocation arguments) {
        Operand tested = arguments.operands().getFirst();
        List<Expr> terms = new ArrayList<>();
        Map<SetKey, List<@Nullable Object>> sets = new LinkedHashMap<>();
        for (Operand candidate : candidates(arguments)) {
            List<Expr> pair = Casts.unify(List.of(tested, candidate), arguments.session());
            if (pair.getLast() instanceof Expr.Literal literal && !literal.type().hasElements()) {
                sets.computeIfAbsent(new SetKey(pair.getFirst(), literal.type()), _ -> new ArrayList<>())
                        .add(literal.value());
            } else {
                terms.add(call("==", pair));
            }
        }
        sets.forEach((key, values) ->
                terms.add(call("in", key.tested(), new Expr.Literal(values, DataType.arrayOf(key.type())))));
        return terms.size() == 1 ? terms.getFirst() : Functions.or(terms);
    }

    private static List<Operand> candidates(Invocation arguments) {
        Operand only = arguments.operands().getLast();
        if (arguments.size() == 2 && only.value() instanceof Expr.Literal(List<?> values, DataType type)) {
            DataType stored = type.elementOrSelf();
            SqlType element = only.type().element();
            return values.stream().map(value -> new Operand(new Expr.Literal(value, stored), element)).toList();
        }
        return arguments.operands().subList(1, arguments.size());
    }
}
