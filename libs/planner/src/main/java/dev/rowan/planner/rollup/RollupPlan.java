package dev.rowan.planner.rollup;

import static java.util.Objects.requireNonNull;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.time.TimeBuckets;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** A rollup's query in two halves: a grouping whose states are stored, and the expressions that a reader applies. */
public final class RollupPlan {
    private final Plan.Aggregate grouping;
    private final Plan.Scan scan;
    private final List<Field> fields;
    private final List<Expr> outputs;
    private final Expr having;
    private final StateLayout layout;

    /**
     * @param grouping over steps that keep the positions of a scan's columns, among which is the time
     * @param outputs one for each field, over the grouping's columns, as {@code having} is
     */
    RollupPlan(Plan.Aggregate grouping, List<Field> fields, List<Expr> outputs, Expr having) {
        this.grouping = grouping;
        this.fields = fields;
        this.outputs = outputs;
        this.having = having;
        scan = (Plan.Scan) RowSteps.bottomOf(grouping.input());
        layout = new StateLayout(grouping, time(), fields, outputs, having);
    }

    /** The columns that a reader sees. */
    public List<Field> fields() {
        return fields;
    }

    public StateLayout layout() {
        return layout;
    }

    /** The source's columns that are read. */
    public List<Field> inputs() {
        return scan.fields();
    }

    Plan.Aggregate grouping() {
        return grouping;
    }

    Plan.Scan scan() {
        return scan;
    }

    Expr output(Field field) {
        return outputs.get(fields.indexOf(field));
    }

    /** The names of the columns that are more than keys. */
    Set<String> metrics() {
        return fields.stream()
                .filter(field -> output(field).columns().length() > grouping.keys().size())
                .map(Field::name)
                .collect(Collectors.toSet());
    }

    boolean looksUpWhenRead() {
        return looksUp(having) || outputs.stream().anyMatch(RollupPlan::looksUp);
    }

    private static boolean looksUp(Expr expression) {
        return expression instanceof Expr.Call call
                && (call.function().equals("lookup") || call.arguments().stream().anyMatch(RollupPlan::looksUp));
    }

    Expr having() {
        return having;
    }

    Expr time() {
        return new Expr.Column(scan.fields().indexOf(Field.TIME), DataType.LONG);
    }

    /** The rows that the grouping takes from some time of a table that has the source's columns. */
    Plan rowsOf(String table, List<Interval> times) {
        Plan rows = new Plan.Filter(new Plan.Scan(table, scan.fields(), scan.filter()), TimeCuts.within(time(), times));
        return requireNonNull(RowSteps.of(grouping.input(), _ -> rows)).rows();
    }

    /**
     * One part's stored rows for a stretch of a table, in the columns that {@link StateLayout#fieldsOf} names.
     *
     * @param stretch no stored time is earlier than its start
     */
    public Plan storedPart(int part, String table, Interval stretch) {
        Expr bucket = TimeBuckets.floor(time(), layout.grain());
        Plan rows = layout.stored(rowsOf(table, List.of(stretch)), bucket, UnaryOperator.identity()).get(part);
        List<Expr> columns = new ArrayList<>(rows.columns());
        columns.set(0, Functions.call("greatest", columns.getFirst(), Expr.of(stretch.start())));
        if (layout.partCount() > 1) {
            columns.add(layout.groupKeyCount(), Expr.of(part));
        }
        return new Plan.Project(rows, columns);
    }

    /** What an input row must meet, over the {@link #inputs}. */
    public Expr condition() {
        return scan.filter();
    }

    /**
     * The stored rows of all parts, in the columns that {@link StateLayout#fields} names.
     *
     * @param input has the {@link #inputs}, and then the time at which each row's group is stored
     */
    public Plan stored(Plan input) {
        Plan filtered = scan.filter().conjuncts().isEmpty() ? input : new Plan.Filter(input, scan.filter());
        RowSteps steps = requireNonNull(RowSteps.of(grouping.input(), _ -> filtered));
        List<Plan> parts = layout.stored(steps.rows(), input.columns().getLast(), steps::inline);
        return parts.size() == 1 ? parts.getFirst() : Merging.sideBySide(parts, layout.groupKeyCount());
    }
}
