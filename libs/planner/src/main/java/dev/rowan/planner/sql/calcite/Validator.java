package dev.rowan.planner.sql.calcite;

import java.util.Collections;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.calcite.config.NullCollation;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorCatalogReader;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/**
 * Calcite's validator, with its own rules for select aliases. Calcite lets an alias hide a column everywhere, which
 * breaks {@code SELECT SUM(x) AS x ... HAVING SUM(x) > 0} and {@code SELECT f(t) AS t ... GROUP BY f(t)}.
 */
final class Validator extends SqlValidatorImpl {
    private static final SqlValidator.Config CONFIG = SqlValidator.Config.DEFAULT
            .withConformance(Dialect.INSTANCE)
            .withIdentifierExpansion(true)
            .withCallRewrite(false)
            .withDefaultNullCollation(NullCollation.LOW)
            .withTypeCoercionFactory(Coercions::new);

    private final Set<SqlSelect> resolved = Collections.newSetFromMap(new IdentityHashMap<>());

    Validator(SqlValidatorCatalogReader reader) {
        super(SqlStdOperatorTable.instance(), reader, Dialect.TYPES, CONFIG);
    }

    @Override
    public RelDataType deriveType(SqlValidatorScope scope, SqlNode expression) {
        Translator.stopIfAbandoned();
        return super.deriveType(scope, expression);
    }

    /** Runs when the columns of {@code FROM} are known, and before anything has looked at the grouping. */
    @Override
    protected void validateWhereClause(SqlSelect select) {
        super.validateWhereClause(select);
        if (!resolved.add(select)) {
            return;
        }
        SqlValidatorScope from = getWhereScope(select);
        SqlNodeList group = select.getGroup();
        if (group != null) {
            SqlShuttle aliases = new Aliases(select, name -> tablesWith(from, name) == 0);
            group.replaceAll(key -> key.accept(aliases));
        }
        SqlNode having = select.getHaving();
        if (having != null) {
            select.setHaving(having.accept(new Aliases(select, _ -> true)));
        }
        SqlNodeList order = select.getOrderList();
        if (order != null && select.getSelectList().stream().noneMatch(Validator::isStar)) {
            SqlShuttle columns = new ColumnsInAggregates(from);
            order.replaceAll(key -> byOrdinal(key, select.getSelectList()).accept(columns));
        }
    }

    private int tablesWith(SqlValidatorScope scope, SqlIdentifier column) {
        return scope.findQualifyingTableNames(column.getSimple(), column, getCatalogReader().nameMatcher()).size();
    }

    private static boolean isAggregation(SqlCall call) {
        return call.getOperator().isAggregator() || call.isA(EnumSet.of(SqlKind.FILTER, SqlKind.WITHIN_GROUP));
    }

    private static boolean isStar(SqlNode item) {
        return item instanceof SqlIdentifier name && name.isStar();
    }

    /** An expression that is also selected means that column, whatever aliases hide the names inside it. */
    private static SqlNode byOrdinal(SqlNode key, SqlNodeList items) {
        if (!(key instanceof SqlCall call)) {
            return key;
        }
        if (key.isA(EnumSet.of(SqlKind.DESCENDING, SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST))) {
            return call.getOperator().createCall(call.getParserPosition(), byOrdinal(call.operand(0), items));
        }
        for (int i = 0; i < items.size(); i++) {
            if (SqlUtil.stripAs(items.get(i)).equalsDeep(key, Litmus.IGNORE)) {
                return SqlLiteral.createExactNumeric(Integer.toString(i + 1), key.getParserPosition());
            }
        }
        return key;
    }

    /** Qualifies the columns inside aggregates, which keeps them from being taken for aliases. */
    private final class ColumnsInAggregates extends SqlShuttle {
        private final SqlValidatorScope from;
        private boolean inside;

        ColumnsInAggregates(SqlValidatorScope from) {
            this.from = from;
        }

        @Override
        public @Nullable SqlNode visit(SqlCall call) {
            boolean before = inside;
            inside |= isAggregation(call);
            SqlNode visited = call.isA(SqlKind.QUERY) ? call : super.visit(call);
            inside = before;
            return visited;
        }

        @Override
        public SqlNode visit(SqlIdentifier name) {
            return inside && name.isSimple() && tablesWith(from, name) == 1 ? from.fullyQualify(name).identifier : name;
        }
    }

    /** Puts in the expression that an alias names, outside of aggregates and subqueries. */
    private static final class Aliases extends SqlShuttle {
        private final SqlSelect select;
        private final Predicate<SqlIdentifier> mayBeAlias;

        Aliases(SqlSelect select, Predicate<SqlIdentifier> mayBeAlias) {
            this.select = select;
            this.mayBeAlias = mayBeAlias;
        }

        @Override
        public @Nullable SqlNode visit(SqlCall call) {
            boolean selected = select.getSelectList().stream()
                    .anyMatch(item -> SqlUtil.stripAs(item).equalsDeep(call, Litmus.IGNORE));
            return isAggregation(call) || selected || call.isA(SqlKind.QUERY) ? call : super.visit(call);
        }

        @Override
        public SqlNode visit(SqlIdentifier name) {
            if (name.isSimple() && mayBeAlias.test(name)) {
                for (SqlNode item : select.getSelectList()) {
                    if (item.getKind() == SqlKind.AS
                            && ((SqlCall) item).operand(1).equalsDeep(name, Litmus.IGNORE)) {
                        // A bare number would be taken for an ordinal.
                        SqlNode value = SqlUtil.stripAs(item);
                        return value instanceof SqlNumericLiteral
                                ? SqlStdOperatorTable.UNARY_PLUS.createCall(name.getParserPosition(), value)
                                : value;
                    }
                }
            }
            return name;
        }
    }
}
