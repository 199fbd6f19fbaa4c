package dev.rowan.engine.operator;

import dev.rowan.engine.aggregate.HashAggregation;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.operator.join.HashJoin;
import dev.rowan.engine.operator.rows.Limit;
import dev.rowan.engine.operator.rows.Projection;
import dev.rowan.engine.operator.sort.Sort;
import dev.rowan.engine.operator.sort.TopN;
import dev.rowan.engine.operator.window.RankLimit;
import dev.rowan.engine.operator.window.Window;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.scan.TableScan;
import dev.rowan.engine.scan.TimeCutoff;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.BatchBuilder;
import dev.rowan.engine.vector.Scratch;
import java.util.List;
import java.util.OptionalInt;

/** Turns a plan into a source of its rows. Operators that need all of an input read it while they are being opened. */
public final class PlanRunner {
    private final Execution execution;
    private final PlanInputs inputs;

    public PlanRunner(Execution execution, PlanInputs inputs) {
        this.execution = execution;
        this.inputs = inputs;
    }

    public RowSource open(Plan plan) {
        return switch (plan) {
            case Plan.Scan scan -> TableScan.open(scan, inputs.segments(scan), execution);
            case Plan.Values values -> values(values);
            case Plan.Input input -> inputs.input(input);
            case Plan.Filter filter -> filter(filter,
                    filter.input() instanceof Plan.Window window ? window(window, filter) : open(filter.input()));
            case Plan.Project project -> Projection.of(open(project.input()), project.expressions());
            case Plan.Expand expand -> expand(expand, open(expand.input()));
            case Plan.Unnest unnest ->
                open(unnest.input()).through(consumer -> new Unnest(unnest, execution, consumer), true);
            case Plan.Aggregate aggregate -> HashAggregation.run(aggregate, open(aggregate.input()), execution);
            case Plan.Sort sort -> sort(sort);
            case Plan.Limit limit ->
                limit.limit() == 0 ? noRows() : Limit.of(open(limit.input()), limit.offset(), limit.limit(), execution);
            case Plan.Join join -> HashJoin.run(join, this::open, open(join.right()), execution);
            case Plan.UnionAll union -> new UnionAll(union.inputs().stream().map(this::open).toList());
            case Plan.Window window -> Window.run(window, open(window.input()), execution);
        };
    }

    private static RowSource noRows() {
        return RowSource.of(List.of());
    }

    private static RowSource values(Plan.Values values) {
        BatchBuilder rows = new BatchBuilder(values.types(), values.rows().size());
        values.rows().forEach(rows::addRow);
        return RowSource.of(List.of(rows.build()));
    }

    private static RowSource filter(Plan.Filter filter, RowSource input) {
        return input.through(consumer -> {
            Selector selector = Functions.selector(filter.condition());
            return batch -> {
                Batch kept = selector.filter(batch);
                return kept.size() == 0 || consumer.accept(kept);
            };
        }, false);
    }

    private RowSource expand(Plan.Expand expand, RowSource input) {
        return input.through(consumer -> {
            List<Projection> projections = expand.projections().stream().map(Projection::new).toList();
            Scratch scratch = new Scratch();
            return batch -> {
                for (Projection projection : projections) {
                    execution.checkpoint();
                    scratch.reset();
                    Batch shared = Batch.lazy(batch.width(), batch.size(), scratch, batch::column);
                    if (!consumer.accept(projection.apply(shared))) {
                        return false;
                    }
                }
                return true;
            };
        }, true);
    }

    /** The window's rows, perhaps without some that the filter would drop. */
    private RowSource window(Plan.Window window, Plan.Filter filter) {
        RowSource input = open(window.input());
        OptionalInt lastRank = RankLimit.lastRank(window, filter.condition());
        if (lastRank.isPresent()) {
            SortKey first = window.orderBy().getFirst();
            boolean bestAreLast = first.descending() && isScanTime(window.input(), first.column());
            input = RankLimit.thin(window, lastRank.getAsInt(), bestAreLast ? input.reversed() : input);
        }
        return Window.run(window, input, execution);
    }

    private RowSource sort(Plan.Sort sort) {
        if (sort.keys().isEmpty() || sort.limit() == 0) {
            return open(new Plan.Limit(sort.input(), 0, sort.limit()));
        }
        List<DataType> types = sort.types();
        if (!TopN.suits(sort.limit(), types.size(), execution.engine())) {
            return Sort.run(open(sort.input()), types, sort.keys(), sort.limit(), execution);
        }
        SortKey first = sort.keys().getFirst();
        if (!isScanTime(sort.input(), first.column())) {
            return new TopN(types, sort.keys(), (int) sort.limit(), execution, _ -> { }).run(open(sort.input()));
        }
        TimeCutoff cutoff = new TimeCutoff(first.descending());
        return new TopN(types, sort.keys(), (int) sort.limit(), execution, cutoff::tighten)
                .run(openUpTo(sort.input(), cutoff));
    }

    /** Whether a column is a scan's time, passed on unchanged by filters and projections. */
    private static boolean isScanTime(Plan plan, int column) {
        if (plan instanceof Plan.Project project) {
            return project.expressions().get(column) instanceof Expr.Column source
                    && isScanTime(project.input(), source.index());
        }
        if (plan instanceof Plan.Filter filter) {
            return isScanTime(filter.input(), column);
        }
        return plan instanceof Plan.Scan scan && scan.fields().get(column).equals(Field.TIME);
    }

    private RowSource openUpTo(Plan plan, TimeCutoff cutoff) {
        if (plan instanceof Plan.Project project) {
            return Projection.of(openUpTo(project.input(), cutoff), project.expressions());
        }
        if (plan instanceof Plan.Filter filter) {
            return filter(filter, openUpTo(filter.input(), cutoff));
        }
        Plan.Scan scan = (Plan.Scan) plan;
        return TableScan.open(scan, inputs.segments(scan), execution, cutoff);
    }
}
