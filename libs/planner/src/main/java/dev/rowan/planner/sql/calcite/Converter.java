package dev.rowan.planner.sql.calcite;

import static java.util.Objects.requireNonNull;

import dev.rowan.planner.sql.type.SqlErrors;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql2rel.SqlRexContext;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.jspecify.annotations.Nullable;

/** Turns a valid query into relational form as it stands: nothing is expanded, simplified or evaluated. */
final class Converter extends SqlToRelConverter {
    private static final SqlToRelConverter.Config CONFIG = SqlToRelConverter.config()
            .withExpand(false)
            .withRemoveSortInSubQuery(false)
            .withInSubQueryThreshold(Integer.MAX_VALUE)
            .withRelBuilderConfigTransform(builder -> builder.withSimplify(false)
                    .withBloat(-1)
                    .withSimplifyValues(false)
                    .withSimplifyLimit(false)
                    .withAggregateUnique(true));
    /** Each use of a common table expression is converted afresh, so a short text can stand for a huge plan. */
    private static final int MAX_QUERIES = 5_000;
    private static final int MAX_DEPTH = 200;

    private int queries;
    private int depth;

    Converter(Validator validator, CalciteCatalogReader reader, RelOptCluster cluster) {
        super((_, _, _, _) -> {
            throw new IllegalStateException("There are no views");
        }, validator, reader, cluster, _ -> Converter::convertCall, CONFIG);
    }

    RelNode convert(SqlNode query) {
        return convertQueryRecursive(query, true, null).rel;
    }

    @Override
    protected RelRoot convertQueryRecursive(SqlNode query, boolean top, @Nullable RelDataType targetRowType) {
        if (++queries > MAX_QUERIES || ++depth > MAX_DEPTH) {
            throw SqlErrors.at(query.getParserPosition(), "The statement expands to more than " + MAX_QUERIES
                    + " queries, or to queries nested more than " + MAX_DEPTH + " deep");
        }
        RelRoot root = super.convertQueryRecursive(query, top, targetRowType);
        depth--;
        RelNode rows = root.rel;
        if (top || !(rows instanceof Aggregate || rows instanceof Filter)) {
            return root;
        }
        // Calcite drops a projection that only renames, and the query outside would then seem to be the grouped one.
        List<RexNode> columns = List.copyOf(rexBuilder.identityProjects(rows.getRowType()));
        return root.withRel(LogicalProject.create(rows, List.of(), columns, rows.getRowType(), Set.of()));
    }

    private static RexNode convertCall(SqlRexContext context, SqlCall call) {
        Translator.stopIfAbandoned();
        List<SqlNode> operands = new ArrayList<>();
        switch (call.getKind()) {
            case AS, INTERVAL, ROW -> {
                return requireNonNull(StandardConvertletTable.INSTANCE.get(call)).convertCall(context, call);
            }
            case CASE -> {
                SqlCase choice = (SqlCase) call;
                for (int i = 0; i < choice.getWhenOperands().size(); i++) {
                    operands.add(choice.getWhenOperands().get(i));
                    operands.add(choice.getThenOperands().get(i));
                }
                operands.add(requireNonNull(choice.getElseOperand()));
            }
            case CAST -> operands.add(call.operand(0));
            default -> operands.addAll(call.isCountStar() ? List.of() : call.getOperandList());
        }
        List<RexNode> converted = operands.stream().map(context::convertExpression).toList();
        if (call.getKind() == SqlKind.AND || call.getKind() == SqlKind.OR) {
            converted = RexUtil.flatten(converted, call.getOperator());
        }
        RelDataType type = context.getValidator().getValidatedNodeTypeIfKnown(call);
        if (type == null && call.getKind() == SqlKind.CAST) {
            type = call.<SqlDataTypeSpec>operand(1).deriveType(context.getValidator(), true);
        }
        RexBuilder builder = context.getRexBuilder();
        SqlOperator operator = call.getOperator();
        return builder.makeCall(
                call.getParserPosition(),
                type != null ? type : builder.deriveReturnType(operator, converted),
                operator,
                converted);
    }
}
