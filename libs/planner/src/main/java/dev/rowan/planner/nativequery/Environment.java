package dev.rowan.planner.nativequery;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.PlanExecutor;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.table.Table;
import dev.rowan.planner.expression.Scope;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** What a query is planned against. Its scope has the lookups and the clock, but no columns. */
final class Environment implements Scope {
    /** Planning an outer query may run its subquery, so the work grows with the square of the depth. */
    private static final int MAX_SOURCE_DEPTH = 64;

    private final Catalog catalog;
    private final PlanExecutor executor;
    private final long now = System.currentTimeMillis();
    private int sourceDepth;

    Environment(Catalog catalog, PlanExecutor executor) {
        this.catalog = catalog;
        this.executor = executor;
    }

    /** A missing table has no rows here, so one that is hidden must be refused, or its answer would be wrong. */
    Optional<Table> table(String name) {
        catalog.checkReadable(name);
        return catalog.table(name);
    }

    PlanExecutor executor() {
        return executor;
    }

    Relation nested(Supplier<Relation> source) {
        if (++sourceDepth > MAX_SOURCE_DEPTH) {
            throw RowanException.invalid("Datasources nest more than %d levels deep", MAX_SOURCE_DEPTH);
        }
        Relation relation = source.get();
        sourceDepth--;
        return relation;
    }

    Scope scopeOf(Relation relation) {
        Map<String, Expr> columns = relation.columns();
        return with(columns::get);
    }

    @Override
    public Expr column(String name) {
        return Terms.NULL;
    }

    @Override
    public Optional<Map<String, String>> lookup(String name) {
        return catalog.lookup(name);
    }

    @Override
    public long now() {
        return now;
    }
}
