package dev.rowan.engine.operator.window;

import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.operator.rows.Spool;
import dev.rowan.engine.operator.sort.Sort;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.SortKey;
import java.util.ArrayList;
import java.util.List;

/** Sorts a window's input, and gives a morsel for each few whole partitions of it. */
public final class Window {
    private Window() {}

    /** Reads the input now, unless it needs no order. */
    public static RowSource run(Plan.Window plan, RowSource input, Execution execution) {
        if (!PartitionTotals.suits(plan)) {
            return sorted(plan, input, execution);
        }
        return PartitionTotals.run(plan, new Spool(input, plan.input().types(), execution), execution);
    }

    private static RowSource sorted(Plan.Window plan, RowSource input, Execution execution) {
        List<SortKey> keys = new ArrayList<>();
        plan.partitionBy().forEach(column -> keys.add(SortKey.of(column, false)));
        keys.addAll(plan.orderBy());
        List<RowSource> groups = keys.isEmpty()
                ? List.of(input)
                : Sort.inGroups(input, plan.input().types(), keys, plan.partitionBy().size(), execution);
        boolean small = groups.stream().allMatch(group -> group.morselCount() <= 1 && group.smallMorsels());
        return RowSource.of(groups.size(), small, consumer -> group -> {
            PartitionStream stream = new PartitionStream(plan, execution, consumer);
            execution.stream(groups.get(group), stream);
            return stream.finish();
        });
    }
}
