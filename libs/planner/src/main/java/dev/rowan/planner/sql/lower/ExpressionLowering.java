package dev.rowan.planner.sql.lower;

import static dev.rowan.engine.function.Functions.call;
import static java.util.Objects.requireNonNull;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.type.DataType;
import dev.rowan.planner.sql.calcite.RoutineOperator;
import dev.rowan.planner.sql.function.Casts;
import dev.rowan.planner.sql.function.Operand;
import dev.rowan.planner.sql.function.Routine;
import dev.rowan.planner.sql.function.ScalarRoutines;
import dev.rowan.planner.sql.function.Session;
import dev.rowan.planner.sql.function.SyntaxRoutines;
import dev.rowan.planner.sql.function.TimeRoutines;
import dev.rowan.planner.sql.text.LiteralLifter;
import dev.rowan.planner.sql.type.SqlErrors;
import dev.rowan.planner.sql.type.SqlType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * Turns Calcite's expressions into the engine's.
 *
 * @param columns what each column of the input stands for
 * @param outerRows the rows of the queries around this one
 * @param computed where the value of each subquery and window function is to be found
 */
record ExpressionLowering(
        Session session,
        LiteralLifter.Lifted lifted,
        List<Expr> columns,
        Map<CorrelationId, OuterRow> outerRows,
        Map<RexNode, Expr> computed) {
    private static final Map<SqlKind, String> COMPARISONS = Map.of(
            SqlKind.EQUALS, "==",
            SqlKind.NOT_EQUALS, "!=",
            SqlKind.LESS_THAN, "<",
            SqlKind.LESS_THAN_OR_EQUAL, "<=",
            SqlKind.GREATER_THAN, ">",
            SqlKind.GREATER_THAN_OR_EQUAL, ">=",
            SqlKind.IS_DISTINCT_FROM, "isdistinctfrom",
            SqlKind.IS_NOT_DISTINCT_FROM, "notdistinctfrom");
    private static final Map<SqlKind, String> OPERATORS = Map.ofEntries(
            Map.entry(SqlKind.NOT, "!"),
            Map.entry(SqlKind.IS_NULL, "isnull"),
            Map.entry(SqlKind.IS_NOT_NULL, "notnull"),
            Map.entry(SqlKind.IS_TRUE, "istrue"),
            Map.entry(SqlKind.IS_FALSE, "isfalse"),
            Map.entry(SqlKind.IS_NOT_TRUE, "nottrue"),
            Map.entry(SqlKind.IS_NOT_FALSE, "notfalse"),
            Map.entry(SqlKind.MINUS_PREFIX, "negate"),
            Map.entry(SqlKind.TIMES, "*"),
            Map.entry(SqlKind.CHECKED_TIMES, "*"),
            Map.entry(SqlKind.DIVIDE, "/"),
            Map.entry(SqlKind.MOD, "%"));

    static String comparison(SqlKind kind) {
        return requireNonNull(COMPARISONS.get(kind));
    }

    ExpressionLowering over(List<Expr> inputs) {
        return new ExpressionLowering(session, lifted, inputs, outerRows, Map.of());
    }

    ExpressionLowering with(Map<RexNode, Expr> values) {
        return new ExpressionLowering(session, lifted, columns, outerRows, values);
    }

    OuterRow newOuterRow(RelNode source) {
        return new OuterRow("$outer" + outerRows.size(), source, columns);
    }

    /** The scope of a subquery that knows the given row by any of these names. */
    ExpressionLowering inside(Set<CorrelationId> names, OuterRow row) {
        Map<CorrelationId, OuterRow> rows = new HashMap<>(outerRows);
        // An entry under a name that no query uses keeps the count growing with the depth.
        rows.put(new CorrelationId(-1 - rows.size()), row);
        names.forEach(name -> rows.put(name, row));
        return new ExpressionLowering(session, lifted, List.of(), rows, Map.of());
    }

    List<Expr> lower(List<RexNode> nodes) {
        List<Expr> lowered = new ArrayList<>(nodes.size());
        nodes.forEach(node -> lowered.add(lower(node)));
        return lowered;
    }

    List<Operand> operands(List<RexNode> nodes) {
        List<Operand> operands = new ArrayList<>(nodes.size());
        nodes.forEach(node -> operands.add(new Operand(lower(node), SqlType.of(node.getType()))));
        return operands;
    }

    Expr lower(RexNode node) {
        return switch (node) {
            case RexInputRef reference -> columns.get(reference.getIndex());
            case RexLiteral literal -> literal(literal);
            case RexOver _, RexSubQuery _ -> requireNonNull(computed.get(node));
            case RexFieldAccess access when access.getReferenceExpr() instanceof RexCorrelVariable row
                    && outerRows.containsKey(row.id) ->
                    requireNonNull(outerRows.get(row.id)).read(access);
            case RexCall call -> {
                try {
                    yield lowerCall(call);
                } catch (RowanException e) {
                    throw SqlErrors.located(e, call.getParserPosition());
                }
            }
            default -> throw RowanException.invalid("A subquery here cannot read the columns of the query around it");
        };
    }

    /** The value of a {@code LIMIT} or {@code OFFSET}. */
    long rowCount(@Nullable RexNode node, long absent) {
        return switch (node) {
            case null -> absent;
            case RexDynamicParam parameter -> {
                // A JDBC driver binds nulls to ask for the columns of a statement.
                Object count = lifted.values().get(lifted.shape().slots().get(parameter.getIndex())).value();
                yield count == null ? absent : Session.rowCount(count.toString());
            }
            default -> Session.rowCount(String.valueOf(((RexLiteral) node).getValueAs(BigDecimal.class)));
        };
    }

    static Expr.Literal literal(RexLiteral literal) {
        SqlType type = SqlType.of(literal.getType());
        DataType stored = type.stored();
        if (literal.isNull()) {
            return Expr.nullOf(stored);
        }
        Object value = switch (literal.getTypeName()) {
            case BOOLEAN -> literal.isAlwaysTrue() ? 1L : 0L;
            case CHAR -> literal.getValueAs(String.class);
            default -> {
                if (!(literal.getValue() instanceof Number number)) {
                    throw RowanException.invalid("Unsupported literal [%s]", literal);
                }
                yield stored.equals(DataType.LONG) ? (Object) number.longValue() : (Object) number.doubleValue();
            }
        };
        return new Expr.Literal(value, stored.equals(DataType.FLOAT) ? DataType.DOUBLE : stored);
    }

    private Expr lowerCall(RexCall call) {
        // A name that is worked out could be one when a task's rights are checked, and another when it runs.
        if (call.getOperator().getName().equals("LOOKUP") && !isWrittenOut(call.operands.get(1))) {
            throw RowanException.invalid("Argument 2 of LOOKUP must be a string literal");
        }
        if (call.getOperator() instanceof RoutineOperator operator) {
            return operator.routine().lower(operands(call.operands), session, lifted.values());
        }
        SqlKind kind = call.getKind();
        String comparison = COMPARISONS.get(kind);
        if (comparison != null) {
            return compare(comparison, Casts.unify(operands(call.operands), session));
        }
        String operator = OPERATORS.get(kind);
        if (operator != null) {
            Expr result = call(operator, lower(call.operands));
            return SqlType.of(call.getType()).isInterval() ? Functions.cast(result, DataType.LONG) : result;
        }
        return switch (kind) {
            case AND -> Functions.and(lower(call.operands));
            case OR -> Functions.or(lower(call.operands));
            case PLUS, MINUS -> sum(kind == SqlKind.PLUS ? "+" : "-", operands(call.operands));
            case PLUS_PREFIX -> lower(call.operands.getFirst());
            case CASE -> choice(operands(call.operands));
            case CAST -> Casts.explicit(operands(call.operands).getFirst(), SqlType.of(call.getType()), session);
            default -> {
                Routine<Expr> routine = ScalarRoutines.all().get(call.getOperator().getName());
                if (routine == null) {
                    String hint = call.operands.isEmpty() ? ". A column of that name needs double quotes" : "";
                    throw RowanException.invalid("%s is not supported%s", call.getOperator().getName(), hint);
                }
                yield routine.lower(operands(call.operands), session, lifted.values());
            }
        };
    }

    private static boolean isWrittenOut(RexNode node) {
        return node instanceof RexLiteral
                || (node instanceof RexCall call && call.getOperator().getName().startsWith(SyntaxRoutines.SLOT));
    }

    /** JSON's booleans read as 1 and 0, and yet, as in Druid, they equal the texts 'true' and 'false'. */
    private static Expr compare(String operator, List<Expr> sides) {
        if ((operator.equals("==") || operator.equals("!="))
                && sides.getFirst() instanceof Expr.Call read
                && read.function().equals("json_value")
                && read.type().equals(DataType.STRING)
                && sides.getLast() instanceof Expr.Literal(String text, DataType _)
                && (text.equals("true") || text.equals("false"))) {
            Expr spellings = call("array", Expr.of(text), Expr.of(text.equals("true") ? "1" : "0"));
            Expr equal = call("in", read, spellings);
            return operator.equals("==") ? equal : call("!", equal);
        }
        return call(operator, sides);
    }

    private Expr sum(String operator, List<Operand> operands) {
        List<Operand> timeFirst =
                operands.get(1).type().isTime() && operator.equals("+") ? operands.reversed() : operands;
        Expr left = timeFirst.get(0).value();
        Operand right = timeFirst.get(1);
        if (timeFirst.get(0).type().isTime() && right.type().name().isYearMonth()) {
            Expr months = operator.equals("+") ? right.value() : call("negate", right.value());
            return TimeRoutines.addMonths(left, months, session);
        }
        return call(operator, left, right.value());
    }

    /** Conditions and results alternate, and the last operand is a result. */
    private Expr choice(List<Operand> operands) {
        List<Operand> results = new ArrayList<>();
        for (int i = 1; i < operands.size(); i += 2) {
            results.add(operands.get(i));
        }
        results.add(operands.getLast());
        List<Expr> unified = Casts.unify(results, session);
        List<Expr> arguments = new ArrayList<>(operands.size());
        for (int branch = 0; branch < unified.size() - 1; branch++) {
            arguments.add(operands.get(2 * branch).value());
            arguments.add(unified.get(branch));
        }
        arguments.add(unified.getLast());
        return call("case_searched", arguments);
    }
}
