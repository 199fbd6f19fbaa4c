package dev.rowan.planner.sql;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.table.PastTable;
import dev.rowan.engine.time.Instants;
import dev.rowan.planner.sql.schema.RenamingCatalog;
import dev.rowan.planner.sql.text.AsOfClauses;
import dev.rowan.planner.sql.text.QueryText;
import java.sql.JDBCType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the versions that a statement's {@code AS OF} clauses mean. */
final class PastTables {
    private PastTables() {}

    /** @param planner plans the query of a clause's time */
    static Catalog addTo(Catalog catalog, List<AsOfClauses.Clause> clauses, Function<QueryText, PlannedQuery> planner) {
        Map<String, String> names = new HashMap<>();
        for (AsOfClauses.Clause clause : clauses) {
            PastTable past = new PastTable(clause.table(), timeOf(planner.apply(clause.time()), clause));
            if (catalog.table(past.name()).isEmpty()) {
                throw clause.refusal().apply(
                        "There was no table [%s] at [%s]".formatted(past.table(), Instants.format(past.time())));
            }
            names.put(RenamingCatalog.nameOf(clause.schema(), clause.table()), past.name());
        }
        return new RenamingCatalog(catalog, names);
    }

    private static long timeOf(PlannedQuery query, AsOfClauses.Clause clause) {
        JDBCType type = query.columns().getFirst().sqlType();
        return switch (constant(query.plan())) {
            case Long time when type == JDBCType.TIMESTAMP || type == JDBCType.DATE -> Instants.checked(time);
            case String text -> Instants.checked(Instants.parse(text, query.zone()));
            case null, default -> throw clause.refusal().apply("AS OF needs a fixed timestamp");
        };
    }

    private static @Nullable Object constant(Plan plan) {
        return switch (plan) {
            case Plan.Limit limit -> constant(limit.input());
            case Plan.Values values -> values.rows().getFirst().getFirst();
            case Plan.Project project when project.expressions().getFirst() instanceof Expr.Literal literal ->
                    literal.value();
            default -> null;
        };
    }
}
