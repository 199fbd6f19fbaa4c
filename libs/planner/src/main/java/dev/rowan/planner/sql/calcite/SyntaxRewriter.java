package dev.rowan.planner.sql.calcite;

import static java.util.Objects.requireNonNull;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.planner.sql.function.Routine;
import dev.rowan.planner.sql.function.SyntaxRoutines;
import dev.rowan.planner.sql.schema.Schemas;
import dev.rowan.planner.sql.text.Shape;
import dev.rowan.planner.sql.type.SqlErrors;
import dev.rowan.planner.sql.type.SqlType;
import dev.rowan.planner.sql.type.SqlValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlAbstractDateTimeLiteral;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJdbcDataTypeName;
import org.apache.calcite.sql.SqlJdbcFunctionCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlPivot;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUnknownLiteral;
import org.apache.calcite.sql.SqlUnpivot;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.fun.SqlBetweenOperator;
import org.apache.calcite.sql.fun.SqlLikeOperator;
import org.apache.calcite.sql.fun.SqlLiteralChainOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.calcite.util.NlsString;
import org.jspecify.annotations.Nullable;

/**
 * Prepares a parsed query for validation. Whatever has a meaning of its own in Druid becomes a call that Calcite cannot
 * see into, and long chains of one operator become balanced trees.
 */
final class SyntaxRewriter extends SqlShuttle {
    private static final int MAX_DEPTH = 400;
    private static final int MAX_GROUPING_SETS = 4096;
    private static final int MAX_CALLS = 100_000;
    private static final Set<SqlKind> EQUALITIES =
            EnumSet.of(SqlKind.IN, SqlKind.NOT_IN, SqlKind.EQUALS, SqlKind.NOT_EQUALS);
    private static final Set<SqlOperator> ASSOCIATIVE =
            Set.of(SqlStdOperatorTable.AND, SqlStdOperatorTable.OR, SqlStdOperatorTable.UNION_ALL);

    private static final Map<String, String> JDBC_NAMES = Map.of(
            "UCASE", "UPPER", "LCASE", "LOWER", "LOCATE", "POSITION", "LOG", "LN", "CEILING", "CEIL",
            "NOW", "CURRENT_TIMESTAMP", "CURDATE", "CURRENT_DATE");

    private final Shape shape;
    private final Schemas schemas;
    private final Set<SqlNode> rowCounts = Collections.newSetFromMap(new IdentityHashMap<>());
    private int depth;
    private int calls;

    SyntaxRewriter(Shape shape, Schemas schemas) {
        this.shape = shape;
        this.schemas = schemas;
    }

    @Override
    public SqlNode visit(SqlDynamicParam parameter) {
        if (rowCounts.contains(parameter)) {
            return parameter;
        }
        int slot = shape.slots().get(parameter.getIndex());
        return call(SyntaxRoutines.slot(slot, shape.types().get(slot)), parameter, List.of());
    }

    @Override
    public SqlNode visit(SqlLiteral literal) {
        SqlParserPos position = literal.getParserPosition();
        return switch (literal) {
            case SqlNumericLiteral number -> {
                String text = requireNonNull(number.toValue());
                boolean whole = number.isInteger() && SqlValue.ofNumber(text).type().equals(SqlType.BIGINT);
                yield whole || rowCounts.contains(number) ? number : SqlLiteral.createApproxNumeric(text, position);
            }
            case SqlCharStringLiteral text ->
                    SqlLiteral.createCharString(text.getValueAs(NlsString.class).getValue(), position);
            case SqlUnknownLiteral typed -> {
                SqlNode text = SqlLiteral.createCharString(typed.getValue(), position);
                yield call(SyntaxRoutines.timeLiteral(FunctionCalls.typeNamed(typed.tag, typed)), typed, List.of(text));
            }
            case SqlAbstractDateTimeLiteral escaped -> visit(
                    SqlLiteral.createUnknown(escaped.getTypeName().name(), escaped.toFormattedString(), position));
            default -> literal;
        };
    }

    @Override
    public SqlNode visit(SqlCall call) {
        if (++depth > MAX_DEPTH) {
            throw SqlErrors.at(call.getParserPosition(), "The query is nested more than " + MAX_DEPTH + " deep");
        }
        if (++calls > MAX_CALLS) {
            throw SqlErrors.at(call.getParserPosition(), "The query expands to more than " + MAX_CALLS + " terms");
        }
        SqlNode expanded = expand(call);
        SqlNode rewritten = expanded == null ? rewrite(call) : rewriteOne(expanded);
        depth--;
        return rewritten;
    }

    private SqlNode rewrite(SqlCall call) {
        if (ASSOCIATIVE.contains(call.getOperator())) {
            return balanced(call.getOperator(), call, rewriteAll(chain(call)));
        }
        if (call instanceof SqlOrderBy order) {
            rowCounts.addAll(Stream.of(order.offset, order.fetch).filter(Objects::nonNull).toList());
        }
        if (call instanceof SqlSelect select
                && select.getGroup() != null
                && groupingSets(select.getGroup()) > MAX_GROUPING_SETS) {
            throw SqlErrors.at(call.getParserPosition(), "There are more than " + MAX_GROUPING_SETS + " grouping sets");
        }
        if (call instanceof SqlPivot pivot) {
            return new SqlPivot(pivot.getParserPosition(), rewriteOne(pivot.query),
                    (SqlNodeList) rewriteOne(pivot.aggList), pivot.axisList, pivot.inList);
        }
        if (call instanceof SqlUnpivot unpivot) {
            return new SqlUnpivot(unpivot.getParserPosition(), rewriteOne(unpivot.query), unpivot.includeNulls,
                    unpivot.measureList, unpivot.axisList, unpivot.inList);
        }
        return switch (call.getKind()) {
            case LITERAL_CHAIN -> visit(SqlLiteralChainOperator.concatenateOperands(call));
            case COLLECTION_TABLE -> tableFunction(call.operand(0));
            default -> replaceOperator((SqlCall) requireNonNull(super.visit(call)));
        };
    }

    /** Spells out the forms that repeat an operand, so that each repeat counts towards the limit on size. */
    private static @Nullable SqlNode expand(SqlCall call) {
        List<SqlNode> operands = call.getOperandList();
        if (call.getOperator() instanceof SqlJdbcFunctionCall escape) {
            return unescaped(escape, call);
        }
        if (call.getOperator() instanceof SqlBetweenOperator between
                && between.flag == SqlBetweenOperator.Flag.SYMMETRIC) {
            SqlOperator plain = SqlStdOperatorTable.BETWEEN;
            SqlParserPos position = call.getParserPosition();
            List<SqlNode> ways = List.of(
                    plain.createCall(position, operands),
                    plain.createCall(position, operands.get(0), operands.get(2), operands.get(1)));
            return negatedIf(between.isNegated(), balanced(SqlStdOperatorTable.OR, call, ways));
        }
        if (!call.isA(EQUALITIES) || operands.getFirst().getKind() != SqlKind.ROW
                || operands.getLast().isA(SqlKind.QUERY)) {
            return null;
        }
        List<SqlNode> rows = operands.getLast() instanceof SqlNodeList list ? list : List.of(operands.getLast());
        List<SqlNode> matches = rows.stream().map(row -> equalRows(operands.getFirst(), row)).toList();
        boolean negated = call.getKind() == SqlKind.NOT_IN || call.getKind() == SqlKind.NOT_EQUALS;
        return negatedIf(negated, balanced(SqlStdOperatorTable.OR, call, matches));
    }

    /** The plain call that JDBC's <code>{fn ...}</code> stands for. */
    private static SqlNode unescaped(SqlJdbcFunctionCall escape, SqlCall call) {
        String name = escape.getName().replaceAll("^\\{fn |}$", "").toUpperCase(Locale.ROOT);
        SqlParserPos position = call.getParserPosition();
        if (name.equals("CONVERT")) {
            return SqlStdOperatorTable.CAST.createCall(position, call.operand(0),
                    requireNonNull(call.<SqlLiteral>operand(1).symbolValue(SqlJdbcDataTypeName.class))
                            .createDataType(position));
        }
        SqlIdentifier function = new SqlIdentifier(JDBC_NAMES.getOrDefault(name, name), position);
        return new SqlUnresolvedFunction(function, null, null, null, null, SqlFunctionCategory.USER_DEFINED_FUNCTION)
                .createCall(position, call.getOperandList());
    }

    private static SqlNode replaceOperator(SqlCall call) {
        List<SqlNode> operands = call.getOperandList();
        if (call.getOperator() instanceof SqlBetweenOperator between) {
            return negatedIf(between.isNegated(), call(SyntaxRoutines.BETWEEN, call, operands));
        }
        if (call.getOperator() instanceof SqlLikeOperator like && call.getKind() == SqlKind.LIKE) {
            return negatedIf(like.isNegated(), call(SyntaxRoutines.LIKE, call, operands));
        }
        if (call.isA(EQUALITIES) && operands.getLast() instanceof SqlNodeList list) {
            List<SqlNode> all = Stream.concat(Stream.of(operands.getFirst()), list.stream()).toList();
            return negatedIf(call.getKind() == SqlKind.NOT_IN, call(SyntaxRoutines.IN, call, all));
        }
        return FunctionCalls.resolve(call);
    }

    private static SqlNode equalRows(SqlNode left, SqlNode right) {
        List<SqlNode> lefts = ((SqlCall) left).getOperandList();
        if (!(right instanceof SqlCall row) || row.getKind() != SqlKind.ROW || row.operandCount() != lefts.size()) {
            throw SqlErrors.at(right.getParserPosition(), "Expected a row of " + lefts.size() + " values");
        }
        List<SqlNode> equalities = new ArrayList<>();
        for (int i = 0; i < lefts.size(); i++) {
            equalities.add(
                    SqlStdOperatorTable.EQUALS.createCall(row.getParserPosition(), lefts.get(i), row.operand(i)));
        }
        return balanced(SqlStdOperatorTable.AND, row, equalities);
    }

    private SqlNode tableFunction(SqlCall function) {
        String name = function.getOperator().getName();
        if (!name.equalsIgnoreCase("APPEND")) {
            throw SqlErrors.at(function.getParserPosition(), "No match found for table function " + name);
        }
        List<SqlNode> tables = function.getOperandList();
        if (tables.isEmpty() || !tables.stream().allMatch(SqlCharStringLiteral.class::isInstance)) {
            throw SqlErrors.at(function.getParserPosition(), "APPEND takes the names of tables, as string literals");
        }
        try {
            List<String> names = tables.stream().map(table -> ((SqlLiteral) table).getValueAs(String.class)).toList();
            return new SqlIdentifier(schemas.append(names), function.getParserPosition());
        } catch (RowanException e) {
            throw SqlErrors.located(e, function.getParserPosition());
        }
    }

    /** How many sets Calcite would make of these keys, which it lists before anything can refuse them. */
    private static double groupingSets(List<SqlNode> keys) {
        double sets = 1;
        for (SqlNode key : keys) {
            List<SqlNode> parts = key instanceof SqlCall call ? call.getOperandList() : List.of();
            sets *= switch (key.getKind()) {
                case CUBE -> Math.pow(2, parts.size());
                case ROLLUP -> parts.size() + 1;
                case GROUPING_SETS -> parts.stream().mapToDouble(part -> groupingSets(List.of(part))).sum();
                case GROUP_BY_DISTINCT, ROW -> groupingSets(parts);
                default -> 1;
            };
        }
        return sets;
    }

    /** The terms of {@code a OR b OR c}, found without recursion. */
    private static List<SqlNode> chain(SqlCall call) {
        List<SqlNode> terms = new ArrayList<>();
        SqlNode rest = call;
        while (rest instanceof SqlCall link && link.getOperator().equals(call.getOperator())) {
            terms.add(link.operand(1));
            rest = link.operand(0);
        }
        terms.add(rest);
        return terms.reversed();
    }

    private static SqlNode balanced(SqlOperator operator, SqlNode source, List<SqlNode> terms) {
        if (terms.size() == 1) {
            return terms.getFirst();
        }
        int middle = (terms.size() + 1) / 2;
        return operator.createCall(
                source.getParserPosition(),
                balanced(operator, source, terms.subList(0, middle)),
                balanced(operator, source, terms.subList(middle, terms.size())));
    }

    private List<SqlNode> rewriteAll(List<SqlNode> nodes) {
        return nodes.stream().map(this::rewriteOne).toList();
    }

    private SqlNode rewriteOne(SqlNode node) {
        return requireNonNull(node.accept(this));
    }

    private static SqlNode negatedIf(boolean negated, SqlNode condition) {
        return negated ? SqlStdOperatorTable.NOT.createCall(condition.getParserPosition(), condition) : condition;
    }

    static SqlCall call(Routine<Expr> routine, SqlNode source, List<SqlNode> operands) {
        return new RoutineOperator(routine).createCall(source.getParserPosition(), operands);
    }
}
