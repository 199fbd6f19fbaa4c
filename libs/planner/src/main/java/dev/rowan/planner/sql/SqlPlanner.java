package dev.rowan.planner.sql;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.Streams;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.type.DataType;
import dev.rowan.planner.sql.calcite.SlotTypes;
import dev.rowan.planner.sql.calcite.Template;
import dev.rowan.planner.sql.calcite.Translator;
import dev.rowan.planner.sql.external.ExternalCatalog;
import dev.rowan.planner.sql.function.Session;
import dev.rowan.planner.sql.lower.OuterSketches;
import dev.rowan.planner.sql.lower.PlanSize;
import dev.rowan.planner.sql.lower.RelationLowering;
import dev.rowan.planner.sql.schema.InformationSchema;
import dev.rowan.planner.sql.schema.RenamingCatalog;
import dev.rowan.planner.sql.schema.Schemas;
import dev.rowan.planner.sql.schema.SystemTable;
import dev.rowan.planner.sql.text.LiteralLifter;
import dev.rowan.planner.sql.text.Shape;
import dev.rowan.planner.sql.text.SqlTokens;
import dev.rowan.planner.sql.type.SqlType;
import java.sql.JDBCType;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns Druid SQL into plans. Calcite sees each shape of query once; a query of a known shape only has its values put
 * in. Any number of threads may share a planner.
 */
public final class SqlPlanner {
    /** The cache's size, in characters of SQL. Each entry is charged for at least {@link #MIN_WEIGHT}. */
    private static final long CACHE_WEIGHT = 1 << 20;
    private static final int MIN_WEIGHT = 512;

    private final List<SystemTable> systemTables;
    private final Clock clock;
    private final Cache<Shape, Template> templates = Caffeine.newBuilder()
            .maximumWeight(CACHE_WEIGHT)
            .<Shape, Template>weigher((shape, _) -> Math.max(MIN_WEIGHT, shape.text().length()))
            .executor(Runnable::run)
            .build();
    private final LongAdder translations = new LongAdder();

    /** Makes a planner that knows these tables as well as {@code INFORMATION_SCHEMA} and those of each catalog. */
    public SqlPlanner(List<SystemTable> systemTables, Clock clock) {
        this.systemTables = InformationSchema.addTo(systemTables);
        this.clock = clock;
    }

    public PlannedQuery plan(SqlStatement statement, Catalog catalog) {
        return plan(statement, catalog, () -> { });
    }

    /** Plans until the checkpoint throws, as it does when the query is cancelled or out of time. */
    public PlannedQuery plan(SqlStatement statement, Catalog stored, Runnable checkpoint) {
        Catalog catalog = scope(statement, stored);
        LiteralLifter.Lifted lifted = statement.asTemplate();
        try {
            return lower(statement, templateOf(lifted.shape(), catalog, checkpoint), lifted, catalog);
        } catch (RowanException e) {
            if (e.category() != RowanException.Category.INVALID_INPUT) {
                throw e;
            }
            // Either Calcite needed a value, or the query is wrong and the error needs its true position.
            return planAsWritten(statement, stored, checkpoint);
        }
    }

    /** Describes a statement before its parameters have values. Only one that has none is sure to be checked. */
    public Description describe(
            String sql, Map<String, ? extends @Nullable Object> context, Catalog stored, Runnable checkpoint) {
        int count = new SqlTokens(sql).parameterCount();
        Description unknown = new Description(List.of(), Collections.nCopies(count, JDBCType.OTHER));
        try {
            SqlStatement statement =
                    new SqlStatement(sql, Collections.nCopies(count, new SqlParameter("NULL", null)), context);
            if (statement.writes() || (count > 0 && statement.explain())) {
                return unknown;
            }
            if (count == 0) {
                return new Description(plan(statement, stored, checkpoint).columns(), List.of());
            }
            return describe(statement.asWritten().shape().withOwnSlots(), count, scope(statement, stored), checkpoint);
        } catch (RowanException e) {
            if (count == 0 || e.category() != RowanException.Category.INVALID_INPUT) {
                throw e;
            }
            return unknown;
        }
    }

    private Description describe(Shape shape, int parameterCount, Catalog catalog, Runnable checkpoint) {
        Map<Integer, SqlType> slots = SlotTypes.of(templateOf(shape, catalog, checkpoint), shape);
        List<SqlType> types = IntStream.range(0, shape.types().size())
                .mapToObj(slot -> shape.types().get(slot).equals(SqlType.NULL)
                        ? slots.getOrDefault(slot, SqlType.NULL)
                        : shape.types().get(slot))
                .toList();
        Template typed = templateOf(new Shape(shape.text(), shape.slots(), types), catalog, checkpoint);
        // A long list takes one slot, and then the slots are no longer the parameters.
        IntFunction<SqlType> parameters = types.size() == parameterCount
                ? slot -> slots.getOrDefault(slot, SqlType.COMPLEX)
                : _ -> SqlType.COMPLEX;
        return new Description(
                Streams.zip(typed.names().stream(), typed.types().stream(), ResultColumn::of).toList(),
                IntStream.range(0, parameterCount).mapToObj(parameters)
                        .map(type -> ResultColumn.of("", type).sqlType())
                        .toList());
    }

    private Template templateOf(Shape shape, Catalog catalog, Runnable checkpoint) {
        Template template = templates.getIfPresent(shape);
        if (template == null || !template.fits(catalog)) {
            template = translate(shape, catalog, checkpoint);
            templates.put(shape, template);
        }
        return template;
    }

    /** Plans without the cache. */
    public PlannedQuery planAsWritten(SqlStatement statement, Catalog catalog) {
        return planAsWritten(statement, catalog, () -> { });
    }

    private PlannedQuery planAsWritten(SqlStatement statement, Catalog stored, Runnable checkpoint) {
        Catalog catalog = scope(statement, stored);
        LiteralLifter.Lifted lifted = statement.asWritten();
        return lower(statement, translate(lifted.shape(), catalog, checkpoint), lifted, catalog);
    }

    private Catalog scope(SqlStatement statement, Catalog stored) {
        return statement.asOf().isEmpty()
                ? statement.scope(stored)
                : PastTables.addTo(statement.scope(stored), statement.asOf(),
                        time -> plan(new SqlStatement(time, statement.context()), stored));
    }

    /** How often Calcite has been run. */
    public long translations() {
        return translations.sum();
    }

    private Template translate(Shape shape, Catalog catalog, Runnable checkpoint) {
        translations.increment();
        return Translator.translate(shape, new Schemas(catalog, systemTables), checkpoint);
    }

    private PlannedQuery lower(
            SqlStatement statement, Template template, LiteralLifter.Lifted lifted, Catalog catalog) {
        Session session = Session.of(statement.context(), catalog, clock);
        Plan plan = PlanSize.checked(new RelationLowering(session, lifted).lower(template.root()));
        if (Boolean.parseBoolean(String.valueOf(statement.context().get("sqlFinalizeOuterSketches")))) {
            plan = OuterSketches.finalized(plan);
        }
        int width = template.names().size();
        List<DataType> types = plan.types();
        if (types.size() > width) {
            // The rest were only there to be sorted by.
            plan = new Plan.Project(plan, Expr.columnsOf(types.subList(0, width)));
        }
        if (session.outerLimit() != Plan.NO_LIMIT) {
            plan = new Plan.Limit(plan, 0, session.outerLimit());
        }
        List<ResultColumn> columns = new ArrayList<>(width);
        for (int i = 0; i < width; i++) {
            columns.add(ResultColumn.of(template.names().get(i), types.get(i), template.types().get(i)));
        }
        if (statement.explain()) {
            // The names of files may hold secrets, and stay as they are.
            Plan shown = catalog instanceof RenamingCatalog renaming ? renaming.resolve(plan) : plan;
            PlannedQuery query = new PlannedQuery(shown, columns, session.zone());
            return Explanation.of(query, statement, template.tables().keySet(), catalog);
        }
        return new PlannedQuery(withRealNames(plan, catalog), columns, session.zone());
    }

    private static Plan withRealNames(Plan plan, Catalog catalog) {
        if (catalog instanceof RenamingCatalog renaming) {
            return withRealNames(renaming.resolve(plan), renaming.stored());
        }
        return catalog instanceof ExternalCatalog external ? external.resolve(plan) : plan;
    }
}
