package dev.rowan.planner.rollup;

import static java.util.Objects.requireNonNull;

import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.type.Field;
import dev.rowan.planner.sql.SqlStatement;
import dev.rowan.planner.sql.function.Session;
import dev.rowan.planner.sql.text.ViewStatement;
import java.time.Clock;
import java.util.List;

/** Checks the statements that create and drop views. */
public final class ViewPlanner {
    public static final String TASK_TYPE = "materialized_view";

    private ViewPlanner() {}

    /** What the statement commits, but for the states of a new view. It may be {@link TableChange#none}. */
    public static TableChange plan(SqlStatement statement, RollupCatalog catalog) {
        ViewStatement view = requireNonNull(statement.view());
        String name = view.view();
        boolean isView = catalog.rollup(name).filter(RollupVersion::isView).isPresent();
        if (!isView && catalog.existing(name).isPresent()) {
            throw RowanException.invalid("[%s] is a table, and not a materialized view", name);
        }
        String query = view.query();
        if (isView == (query != null)) {
            if (view.lenient()) {
                return TableChange.none(name);
            }
            throw isView
                    ? RowanException.invalid("The materialized view [%s] exists already. Drop it first", name)
                    : RowanException.invalid("There is no materialized view [%s]", name);
        }
        if (query == null) {
            return TableChange.drop(name);
        }
        String zone = Session.of(statement.context(), catalog, Clock.systemUTC()).zone().getID();
        RollupDefinition definition = RollupCompiler.define(query, zone, catalog);
        if (catalog.rollup(definition.source()).isPresent()) {
            throw RowanException.invalid(
                    "[%s] is a rollup itself. A materialized view must read a table of rows", definition.source());
        }
        SegmentSchema declared = SegmentSchema.raw(List.of(Field.TIME));
        return TableChange.defineView(name, definition.source(), definition.toJson(), declared);
    }
}
