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
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlPivot;
import org.apache.calcite.sql.SqlUnknownLiteral;
import org.apache.calcite.sql.SqlUnpivot;
import org.apache.calcite.sql.fun.SqlBetweenOperator;
import org.apache.calcite.sql.fun.SqlLikeOperator;
import org.apache.calcite.sql.fun.SqlLiteralChainOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.calcite.util.NlsString;

/**
 * Prepares a parsed query for validation. Whatever has a meaning of its own in Druid becomes a call that Calcite cannot
 * see into, and long chains of one operator become balanced trees.
 */
final class SyntaxRewriter extends SqlShuttle {
    static final int MAX_DEPTH = 500;
    private static final Set<SqlOperator> ASSOCIATIVE =
            Set.of(SqlStdOperatorTable.AND, SqlStdOperatorTable.OR, SqlStdOperatorTable.UNION_ALL);

    private final Shape shape;
    private final Schemas schemas;
    private final Set<SqlNode> rowCounts = Collections.newSetFromMap(new IdentityHashMap<>());
    private int depth;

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
            default -> literal;
        };
    }

    @Override
    public SqlNode visit(SqlCall call) {
        if (++depth > MAX_DEPTH) {
            throw SqlErrors.at(call.getParserPosition(), "The query is nested more than " + MAX_DEPTH + " deep");
        }
        SqlNode rewritten = rewrite(call);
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

    private SqlNode replaceOperator(SqlCall call) {
        List<SqlNode> operands = call.getOperandList();
        return switch (call.getOperator()) {
            case SqlBetweenOperator between -> {
                SqlNode within = call(SyntaxRoutines.BETWEEN, call, operands);
                if (between.flag == SqlBetweenOperator.Flag.SYMMETRIC) {
                    List<SqlNode> swapped = List.of(operands.get(0), operands.get(2), operands.get(1));
                    within = balanced(
                            SqlStdOperatorTable.OR, call, List.of(within, call(SyntaxRoutines.BETWEEN, call, swapped)));
                }
                yield negatedIf(between.isNegated(), within);
            }
            case SqlLikeOperator like when call.getKind() == SqlKind.LIKE ->
                    negatedIf(like.isNegated(), call(SyntaxRoutines.LIKE, call, operands));
            default -> switch (call.getKind()) {
                case IN, NOT_IN -> operands.get(1) instanceof SqlNodeList list
                        ? negatedIf(call.getKind() == SqlKind.NOT_IN, in(call, operands.getFirst(), list))
                        : call;
                case EQUALS, NOT_EQUALS -> operands.getFirst().getKind() == SqlKind.ROW
                        ? negatedIf(call.getKind() == SqlKind.NOT_EQUALS, equalRows(operands.get(0), operands.get(1)))
                        : call;
                default -> FunctionCalls.resolve(call);
            };
        };
    }

    private static SqlNode in(SqlCall call, SqlNode value, SqlNodeList list) {
        if (value.getKind() == SqlKind.ROW) {
            return balanced(SqlStdOperatorTable.OR, call, list.stream().map(row -> equalRows(value, row)).toList());
        }
        return call(SyntaxRoutines.IN, call, Stream.concat(Stream.of(value), list.stream()).toList());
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
