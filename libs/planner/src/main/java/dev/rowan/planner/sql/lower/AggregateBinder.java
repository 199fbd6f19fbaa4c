package dev.rowan.planner.sql.lower;

import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.planner.sql.function.AggregateRoutines;
import dev.rowan.planner.sql.function.Aggregation;
import dev.rowan.planner.sql.function.Operand;
import dev.rowan.planner.sql.function.Routine;
import dev.rowan.planner.sql.function.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Binds the aggregates of one grouping or window, and gives their shared input the extra columns that they need. */
final class AggregateBinder {
    private static final Set<String> COLLECTING = Set.of("array_agg", "array_concat_agg", "string_agg");

    private final Session session;
    private Plan input;

    /** A call, and what makes SQL's result from its own. */
    record Bound(AggregateCall call, UnaryOperator<Expr> finish) {}

    /** A value to order by, and in which direction. */
    record Order(Expr value, boolean descending, boolean nullsFirst) {}

    AggregateBinder(Plan input, Session session) {
        this.input = input;
        this.session = session;
    }

    /** The original input, perhaps with more columns at its end. */
    Plan input() {
        return input;
    }

    Bound bind(String name, List<Operand> operands, boolean distinct, List<Order> order) {
        Aggregation aggregation = name.equals("COUNT") ? count(operands, distinct) : declared(name, operands);
        String function = aggregation.function();
        List<Expr> arguments = new ArrayList<>(aggregation.arguments());
        if (AggregateRoutines.BY_ROW_TIME.contains(name)) {
            companion(arguments.getFirst(), metric -> Field.eventTimeOf(metric.name()))
                    .ifPresent(eventTime -> arguments.set(1, Functions.call("coalesce", eventTime, arguments.get(1))));
        }
        if (COLLECTING.contains(function)) {
            for (Order key : order.isEmpty() && !distinct ? naturalOrder(arguments.getFirst()) : order) {
                if (distinct && !key.value().columns().equals(arguments.getFirst().columns())) {
                    throw RowanException.invalid("%s with DISTINCT can only be ordered by its own value", name);
                }
                arguments.addAll(List.of(key.value(), flag(key.descending()), flag(key.nullsFirst())));
            }
        }
        AggregateCall call = Aggregates.call(function, arguments);
        if (distinct && function.equals("array_concat_agg")) {
            return new Bound(call, all -> Functions.call("array_set_add_all", all, all));
        }
        boolean ignoresRepeats = call.type().kind() == DataType.Kind.SKETCH && !function.equals("quantiles_sketch");
        return new Bound(distinct && !ignoresRepeats ? call.asDistinct() : call, aggregation.finish());
    }

    private Aggregation declared(String name, List<Operand> operands) {
        Routine<Aggregation> routine = AggregateRoutines.all().get(name);
        if (routine == null) {
            throw RowanException.invalid("The aggregate %s is not supported here", name);
        }
        return routine.lower(operands, session, List.of());
    }

    private static Aggregation count(List<Operand> operands, boolean distinct) {
        List<Expr> values = operands.stream().map(Operand::value).toList();
        if (distinct && values.size() == 1 && values.getFirst().type().kind() == DataType.Kind.SKETCH) {
            return AggregateRoutines.countDistinct(values.getFirst());
        }
        if (values.size() <= 1) {
            return new Aggregation("count", values);
        }
        // Several values count as one, which is null if any of them is.
        List<Expr> present = values.stream().map(value -> Functions.call("notnull", value)).toList();
        List<Expr> texts = values.stream().map(value -> Functions.cast(value, DataType.STRING)).toList();
        Expr together = distinct ? Functions.call("array", texts) : Expr.Literal.TRUE;
        Expr counted = Functions.call("case_searched", Functions.and(present), together, Expr.nullOf(together.type()));
        return new Aggregation("count", List.of(counted));
    }

    /** The order in which Druid would meet the rows: a sorted subquery's, or else that of time. */
    private List<Order> naturalOrder(Expr value) {
        Plan rows = input instanceof Plan.Limit limit ? limit.input() : input;
        if (rows instanceof Plan.Sort sort) {
            List<Expr> columns = sort.columns();
            return sort.keys().stream()
                    .map(key -> new Order(columns.get(key.column()), key.descending(), key.nullsFirst()))
                    .toList();
        }
        return companion(value, _ -> Field.TIME).map(time -> new Order(time, false, true)).stream().toList();
    }

    private Optional<Expr> companion(Expr value, UnaryOperator<Field> wanted) {
        int column = value.columns().nextSetBit(0);
        Optional<Plan> wider =
                column < 0 ? Optional.empty() : Lineage.withCompanion(input, column, wanted, session.catalog());
        wider.ifPresent(plan -> input = plan);
        return wider.map(plan -> plan.columns().getLast());
    }

    private static Expr flag(boolean value) {
        return value ? Expr.Literal.TRUE : Expr.Literal.FALSE;
    }
}
