package dev.rowan.planner.ingest;

import dev.rowan.contracts.access.Caller;
import dev.rowan.contracts.spec.InputSourceSpec;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.planner.expression.Scope;
import dev.rowan.planner.nativequery.Clause;
import dev.rowan.planner.nativequery.Filters;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Plans the reading of a table as a load's input. */
public final class Reindexing {
    private static final String PATH = "spec.ioConfig.inputSource.filter";

    private Reindexing() {}

    /** Refuses a filter that no table could make work. */
    public static void check(InputSourceSpec.Druid source) {
        var _ = scan(source, List.of(Field.TIME), Caller.current().checkingLookups(_ -> Optional.of(Map.of())));
    }

    /** The rows in the source's interval that pass its filter, with all of these fields. */
    public static Plan scan(
            InputSourceSpec.Druid source, List<Field> fields, Function<String, Optional<Map<String, String>>> lookups) {
        Plan all = new Plan.Scan(source.table(), fields, Expr.Literal.TRUE);
        List<String> names = fields.stream().map(Field::name).toList();
        Scope scope = new Scope() {
            @Override
            public Expr column(String name) {
                return names.contains(name) ? all.columns().get(names.indexOf(name)) : Expr.nullOf(DataType.STRING);
            }

            @Override
            public Optional<Map<String, String>> lookup(String name) {
                return lookups.apply(name);
            }
        };
        Expr time = scope.column(Field.TIME.name());
        Clause filter = Clause.of(source.filter(), PATH);
        return new Plan.Filter(all, Functions.and(List.of(
                Functions.call(">=", time, Expr.of(source.interval().start())),
                Functions.call("<", time, Expr.of(source.interval().end())),
                filter.isPresent() ? Filters.lower(filter, scope) : Expr.Literal.TRUE)));
    }
}
