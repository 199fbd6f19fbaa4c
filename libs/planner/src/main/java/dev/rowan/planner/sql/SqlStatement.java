package dev.rowan.planner.sql;

import dev.rowan.contracts.access.Caller;
import dev.rowan.contracts.access.Right;
import dev.rowan.contracts.spec.ExternalTable;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.table.Catalog;
import dev.rowan.planner.sql.external.ContextKeys;
import dev.rowan.planner.sql.external.ExternalCatalog;
import dev.rowan.planner.sql.text.AsOfClauses;
import dev.rowan.planner.sql.text.Correction;
import dev.rowan.planner.sql.text.ExternalCalls;
import dev.rowan.planner.sql.text.LiteralLifter;
import dev.rowan.planner.sql.text.Preamble;
import dev.rowan.planner.sql.text.QueryText;
import dev.rowan.planner.sql.text.SqlTokens;
import dev.rowan.planner.sql.text.ViewStatement;
import dev.rowan.planner.sql.text.WriteClauses;
import dev.rowan.planner.sql.type.SqlValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A request's SQL, read far enough to know its context, what it writes and which files it reads. */
public final class SqlStatement {
    private final boolean explain;
    private final Map<String, @Nullable Object> context;
    private final @Nullable WriteClauses write;
    private final @Nullable ViewStatement view;
    private final @Nullable Correction correction;
    private final List<AsOfClauses.Clause> asOf;
    private final ExternalCalls query;

    public SqlStatement(String sql, List<SqlParameter> parameters, Map<String, ? extends @Nullable Object> context) {
        SqlTokens tokens = new SqlTokens(sql);
        Preamble preamble = Preamble.read(tokens);
        List<SqlValue> values = new ArrayList<>();
        for (SqlParameter parameter : parameters) {
            values.add(parameter.toValue(values.size() + 1));
        }
        this.explain = preamble.explain();
        this.context = new HashMap<>(context);
        this.context.putAll(preamble.settings());
        QueryText whole = new QueryText(tokens, preamble.firstToken(), values);
        this.write = WriteClauses.read(whole);
        this.view = ViewStatement.read(whole, explain);
        this.correction = Correction.read(whole);
        AsOfClauses past = AsOfClauses.extract(write == null ? whole : write.query());
        this.asOf = past.clauses();
        this.query = ExternalCalls.extract(past.query(), this.context);
    }

    /** A query that is part of another statement. */
    SqlStatement(QueryText text, Map<String, @Nullable Object> context) {
        this.explain = false;
        this.context = context;
        this.write = null;
        this.view = null;
        this.correction = null;
        this.asOf = List.of();
        this.query = new ExternalCalls(text, Map.of());
    }

    /** The request's context, overridden by the statement's own {@code SET}s. */
    public Map<String, @Nullable Object> context() {
        return context;
    }

    /** Whether it changes a table, and so must run as a task. */
    public boolean writes() {
        return view != null || ((write != null || correction != null) && !explain);
    }

    /** Null unless it creates or drops a materialized view. */
    public @Nullable ViewStatement view() {
        return view;
    }

    /** Null unless it is an {@code UPDATE}, a {@code DELETE} or a {@code DROP TABLE}. */
    public @Nullable Correction correction() {
        return correction;
    }

    /** Refuses a caller who may not change what it changes. */
    public void checkTarget(Caller caller) {
        if (write != null) {
            caller.check(Right.WRITE, write.table());
        }
        if (correction != null) {
            caller.check(correction.kind() == Correction.Kind.DROP ? Right.ADMIN : Right.WRITE, correction.table());
        }
        if (view != null) {
            caller.check(Right.WRITE, view.view());
        }
    }

    /** Whether it is to do all but commit. */
    public boolean isDryRun() {
        return ContextKeys.flag(context, "dryRun", false);
    }

    List<AsOfClauses.Clause> asOf() {
        return asOf;
    }

    /**
     * Whether the plan failed only because an external text column turned out to hold lists, which a signature cannot
     * say. If so, the next plan expects them.
     */
    public boolean learnsFrom(RowanException failure) {
        Set<String> known = multiValueColumns();
        boolean learnt = known.addAll(ContextKeys.names(failure.context().get(ExternalTable.MULTI_VALUE_COLUMNS)));
        context.put(ExternalTable.MULTI_VALUE_COLUMNS, List.copyOf(known));
        return learnt;
    }

    public boolean readsFiles() {
        return !query.inputs().isEmpty();
    }

    private Set<String> multiValueColumns() {
        return new HashSet<>(ContextKeys.names(context.get(ExternalTable.MULTI_VALUE_COLUMNS)));
    }

    boolean explain() {
        return explain;
    }

    @Nullable WriteClauses write() {
        return write;
    }

    /** The catalog in which the query's names are found. */
    Catalog scope(Catalog stored) {
        query.inputs().values().forEach(input -> Caller.current().checkSource(input.table().source()));
        Catalog catalog = correction == null ? stored : correction.scope(stored);
        return readsFiles() ? new ExternalCatalog(catalog, query.inputs(), multiValueColumns()) : catalog;
    }

    LiteralLifter.Lifted asTemplate() {
        return query.query().asTemplate();
    }

    LiteralLifter.Lifted asWritten() {
        return query.query().asWritten();
    }
}
