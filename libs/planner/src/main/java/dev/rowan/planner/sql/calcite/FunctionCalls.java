package dev.rowan.planner.sql.calcite;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.type.Field;
import dev.rowan.planner.sql.function.AggregateRoutines;
import dev.rowan.planner.sql.function.Aggregation;
import dev.rowan.planner.sql.function.Routine;
import dev.rowan.planner.sql.function.ScalarRoutines;
import dev.rowan.planner.sql.function.SyntaxRoutines;
import dev.rowan.planner.sql.type.SqlErrors;
import dev.rowan.planner.sql.type.SqlType;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCollectionTypeNameSpec;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlTypeNameSpec;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.fun.SqlTrimFunction;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Finds the routine for each call, and spells SQL's special call syntaxes as plain arguments. */
final class FunctionCalls {
    private FunctionCalls() {}

    /** Gives operators, and the aggregates that Calcite must understand, back as they are. */
    static SqlNode resolve(SqlCall call) {
        if (call.getKind() == SqlKind.WITHIN_GROUP) {
            return withinGroup(call.operand(0), call.operand(1));
        }
        String name = call.getOperator().getName().toUpperCase(Locale.ROOT);
        boolean function = call.getOperator() instanceof SqlFunction
                || call.isA(EnumSet.of(SqlKind.ARRAY_VALUE_CONSTRUCTOR, SqlKind.ITEM))
                || call.getOperator().equals(SqlStdOperatorTable.CONCAT);
        if (name.equals("COUNT") && function) {
            return SqlStdOperatorTable.COUNT.createCall(
                    call.getFunctionQuantifier(), call.getParserPosition(), call.getOperandList());
        }
        if (!function || AggregateRoutines.STANDARD.contains(name)) {
            return call;
        }
        List<SqlNode> operands = call.getOperandList();
        List<SqlNode> arguments = plainArguments(operands);
        Routine<Aggregation> aggregate = AggregateRoutines.all().get(name);
        if (aggregate != null) {
            return aggregate(aggregate, call, arguments);
        }
        if (call.getFunctionQuantifier() != null) {
            throw SqlErrors.at(call.getParserPosition(), "DISTINCT/ALL not allowed with " + name + " function");
        }
        return switch (name) {
            case "CAST" -> SyntaxRewriter.call(SyntaxRoutines.cast(typeOf(call.operand(1))), call, arguments);
            case "JSON_VALUE" -> scalar(SyntaxRoutines.jsonValue(returnedType(operands)), call, arguments);
            case "EXTRACT" -> scalar("TIME_EXTRACT", call, arguments.reversed());
            case "YEAR", "QUARTER", "MONTH", "WEEK", "HOUR", "MINUTE", "SECOND" -> timePart(name, call, arguments);
            case "DAYOFMONTH" -> timePart("DAY", call, arguments);
            case "DAYOFYEAR" -> timePart("DOY", call, arguments);
            case "TRIM" -> scalar(trimFunction(call.operand(0)), call, arguments.reversed());
            case "ITEM" -> scalar("ARRAY_ORDINAL", call, arguments);
            case "||" -> scalar(SyntaxRoutines.JOINED, call, arguments);
            default -> scalar(name, call, arguments);
        };
    }

    /** Units of time become strings. Keywords and type names are dropped. */
    private static List<SqlNode> plainArguments(List<? extends @Nullable SqlNode> operands) {
        List<SqlNode> arguments = new ArrayList<>();
        for (SqlNode operand : operands) {
            if (operand instanceof SqlIntervalQualifier unit) {
                String name = Objects.requireNonNullElse(unit.timeFrameName, unit.timeUnitRange.name());
                arguments.add(SqlLiteral.createCharString(name, unit.getParserPosition()));
            } else if (operand != null && !(operand instanceof SqlDataTypeSpec) && !isKeyword(operand)) {
                arguments.add(operand);
            }
        }
        return arguments;
    }

    private static SqlNode timePart(String unit, SqlCall call, List<SqlNode> arguments) {
        if (arguments.size() != 1) {
            throw SqlErrors.at(call.getParserPosition(), call.getOperator().getName() + " takes one time");
        }
        SqlNode name = SqlLiteral.createCharString(unit, call.getParserPosition());
        return scalar("TIME_EXTRACT", call, List.of(arguments.getFirst(), name));
    }

    private static boolean isKeyword(SqlNode node) {
        return node instanceof SqlLiteral literal && literal.getTypeName() == SqlTypeName.SYMBOL;
    }

    private static String trimFunction(SqlLiteral side) {
        return switch (side.getValueAs(SqlTrimFunction.Flag.class)) {
            case BOTH -> "BTRIM";
            case LEADING -> "LTRIM";
            case TRAILING -> "RTRIM";
        };
    }

    private static SqlNode scalar(String name, SqlCall call, List<SqlNode> arguments) {
        Routine<Expr> routine = ScalarRoutines.all().get(name);
        if (routine == null) {
            throw SqlErrors.at(call.getParserPosition(), "No match found for function " + call.getOperator().getName());
        }
        return scalar(routine, call, arguments);
    }

    private static SqlNode scalar(Routine<Expr> routine, SqlCall call, List<SqlNode> arguments) {
        checkCount(routine, call, arguments);
        return SyntaxRewriter.call(routine, call, arguments);
    }

    private static SqlNode aggregate(Routine<Aggregation> routine, SqlCall call, List<SqlNode> arguments) {
        SqlParserPos position = call.getParserPosition();
        boolean ordered = !arguments.isEmpty() && arguments.getLast() instanceof SqlNodeList;
        SqlNode order = ordered ? arguments.removeLast() : null;
        checkCount(routine, call, arguments);
        if (AggregateRoutines.BY_ROW_TIME.contains(routine.name())) {
            arguments.add(1, timeBeside(arguments.getFirst(), position));
        }
        SqlCall plain = new AggregateOperator(routine).createCall(call.getFunctionQuantifier(), position, arguments);
        return order == null ? plain : withinGroup(plain, (SqlNodeList) order);
    }

    /** Inside an aggregate, Calcite forgets that null is the least value unless each key says so. */
    private static SqlNode withinGroup(SqlNode aggregate, SqlNodeList order) {
        SqlNodeList keys = new SqlNodeList(order.getParserPosition());
        for (SqlNode key : order) {
            keys.add(switch (key.getKind()) {
                case NULLS_FIRST, NULLS_LAST -> key;
                case DESCENDING -> SqlStdOperatorTable.NULLS_LAST.createCall(key.getParserPosition(), key);
                default -> SqlStdOperatorTable.NULLS_FIRST.createCall(key.getParserPosition(), key);
            });
        }
        return SqlStdOperatorTable.WITHIN_GROUP.createCall(aggregate.getParserPosition(), aggregate, keys);
    }

    /** The time column of the table that a value is from. */
    private static SqlNode timeBeside(SqlNode value, SqlParserPos position) {
        List<String> names = new ArrayList<>();
        if (value instanceof SqlIdentifier column) {
            names.addAll(column.names.subList(0, column.names.size() - 1));
        }
        names.add(Field.TIME.name());
        return new SqlIdentifier(names, position);
    }

    private static void checkCount(Routine<?> routine, SqlCall call, List<SqlNode> arguments) {
        if (!routine.signature().accepts(arguments.size())) {
            throw SqlErrors.at(call.getParserPosition(), "Invalid number of arguments to function '" + routine.name()
                    + "'. Was expecting (" + routine.signature().text() + ")");
        }
    }

    private static SqlType returnedType(List<SqlNode> operands) {
        return operands.stream()
                .filter(SqlDataTypeSpec.class::isInstance)
                .findFirst()
                .map(type -> typeOf((SqlDataTypeSpec) type))
                .orElse(SqlType.VARCHAR);
    }

    private static SqlType typeOf(SqlDataTypeSpec type) {
        SqlTypeNameSpec name = type.getTypeNameSpec();
        return name instanceof SqlCollectionTypeNameSpec array
                ? typeNamed(array.getElementTypeName().getTypeName().toString(), type).toArray()
                : typeNamed(name.getTypeName().toString(), type);
    }

    static SqlType typeNamed(String name, SqlNode source) {
        String upper = name.toUpperCase(Locale.ROOT);
        return switch (upper) {
            case "CHAR", "VARCHAR", "STRING" -> SqlType.VARCHAR;
            case "TINYINT", "SMALLINT", "INTEGER" -> SqlType.INTEGER;
            case "BIGINT", "LONG" -> SqlType.BIGINT;
            case "REAL" -> SqlType.DOUBLE;
            case "COMPLEX" -> SqlType.COMPLEX;
            case "BOOLEAN", "FLOAT", "DOUBLE", "DECIMAL", "TIMESTAMP", "DATE" ->
                    SqlType.scalar(SqlTypeName.valueOf(upper));
            default -> throw SqlErrors.at(source.getParserPosition(), "Unsupported type [" + name + "]");
        };
    }
}
