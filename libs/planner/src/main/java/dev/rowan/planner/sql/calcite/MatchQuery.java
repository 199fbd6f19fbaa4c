package dev.rowan.planner.sql.calcite;

import dev.rowan.engine.type.Field;
import dev.rowan.planner.sql.schema.TargetCatalog;
import dev.rowan.planner.sql.type.SqlErrors;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlDelete;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUpdate;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Turns an {@code UPDATE} or a {@code DELETE} into the query of the rows that it touches, and their new values. */
final class MatchQuery {
    private MatchQuery() {}

    /** Any other statement is given back as it is. */
    static SqlNode of(SqlNode statement) {
        if (statement instanceof SqlDelete delete) {
            return select(delete.getTargetTable(), delete.getAlias(), List.of(), delete.getCondition());
        }
        if (!(statement instanceof SqlUpdate update)) {
            return statement;
        }
        List<SqlNode> values = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (SqlNode target : update.getTargetColumnList()) {
            String column = ((SqlIdentifier) target).names.getLast();
            if (!seen.add(column)) {
                throw SqlErrors.at(target.getParserPosition(), "The column [" + column + "] is set twice");
            }
            values.add(as(update.getSourceExpressionList().get(values.size()), column));
        }
        return select(update.getTargetTable(), update.getAlias(), values, update.getCondition());
    }

    private static SqlNode select(
            SqlNode table, @Nullable SqlIdentifier alias, List<SqlNode> values, @Nullable SqlNode condition) {
        SqlParserPos position = table.getParserPosition();
        if (!(table instanceof SqlIdentifier name)) {
            throw SqlErrors.at(position, "Expected the name of a table");
        }
        SqlNodeList columns = SqlNodeList.of(new SqlIdentifier(Field.ROW_ID.name(), position));
        columns.addAll(values);
        SqlNode from = as(
                new SqlIdentifier(TargetCatalog.TARGET, position), (alias == null ? name : alias).names.getLast());
        return new SqlSelect(position, null, columns, from, condition, null, null, null, null, null, null, null, null);
    }

    private static SqlNode as(SqlNode value, String name) {
        SqlParserPos position = value.getParserPosition();
        return SqlStdOperatorTable.AS.createCall(position, value, new SqlIdentifier(name, position));
    }
}
