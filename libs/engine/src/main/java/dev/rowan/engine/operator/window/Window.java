package dev.rowan.engine.operator.window;

import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.MemoryBudget;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.operator.rows.RowBuffer;
import dev.rowan.engine.operator.rows.Rows;
import dev.rowan.engine.operator.sort.Sort;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.plan.WindowCall;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/**
 * Sorts the input, and gives a morsel for each few whole partitions of it. Only the morsels being read are in memory,
 * so it is the largest partition that has to fit.
 */
public final class Window {
    /** A call's result, frames and working arrays. */
    private static final int BYTES_PER_ROW_AND_CALL = 24;

    private final Plan.Window plan;
    private final List<DataType> inputTypes;
    private final Execution execution;

    private Window(Plan.Window plan, Execution execution) {
        this.plan = plan;
        this.inputTypes = plan.input().types();
        this.execution = execution;
    }

    /** Reads the input now. */
    public static RowSource run(Plan.Window plan, RowSource input, Execution execution) {
        Window window = new Window(plan, execution);
        List<SortKey> keys = new ArrayList<>();
        plan.partitionBy().forEach(column -> keys.add(SortKey.of(column, false)));
        keys.addAll(plan.orderBy());
        List<RowSource> groups = keys.isEmpty()
                ? List.of(input)
                : Sort.inGroups(input, window.inputTypes, keys, plan.partitionBy().size(), execution);
        boolean small = groups.stream().allMatch(group -> group.morselCount() <= 1);
        return RowSource.of(groups.size(), small, consumer -> {
            MemoryBudget.Reservation memory = execution.reserve();
            return group -> {
                boolean wanted = window.emit(groups.get(group), memory, consumer);
                memory.release();
                return wanted;
            };
        });
    }

    private boolean emit(RowSource group, MemoryBudget.Reservation memory, BatchConsumer consumer) {
        RowBuffer buffer = new RowBuffer(inputTypes);
        execution.stream(group, batch -> {
            buffer.add(batch);
            long working = (long) buffer.size() * plan.calls().size() * BYTES_PER_ROW_AND_CALL;
            memory.require(buffer.bytes() + working, "A window's partition");
            return true;
        });
        if (buffer.size() == 0) {
            return true;
        }
        SortedPartitions input = new SortedPartitions(buffer.build(), plan.partitionBy(), plan.orderBy(), execution);
        List<WindowCall> calls = plan.calls();
        Batch results = Batch.lazy(calls.size(), buffer.size(), Scratch.HEAP, call -> compute(input, calls.get(call)));
        Batch output = Rows.beside(input.rows(), results, Scratch.HEAP);
        return RowSource.emit(output, 0, output.size(), new Scratch(), batch -> {
            execution.checkpoint();
            return consumer.accept(batch);
        });
    }

    private Vector compute(SortedPartitions input, WindowCall call) {
        return switch (call) {
            case WindowCall.Aggregated aggregated -> FrameAggregation.run(input, aggregated, execution);
            case WindowCall.Positional positional -> compute(input, positional);
        };
    }

    private Vector compute(SortedPartitions input, WindowCall.Positional call) {
        return switch (call.kind()) {
            case ROW_NUMBER -> Rankings.rowNumbers(input);
            case RANK -> Rankings.ranks(input, false);
            case DENSE_RANK -> Rankings.ranks(input, true);
            case PERCENT_RANK -> Rankings.percentRanks(input);
            case CUME_DIST -> Rankings.cumulativeDistribution(input);
            case NTILE -> Rankings.tiles(input, (LongVector) input.evaluate(call.arguments().getFirst(), DataType.LONG));
            case LAG -> new ValueFunctions(input, call).neighbours(-1);
            case LEAD -> new ValueFunctions(input, call).neighbours(1);
            case FIRST_VALUE -> new ValueFunctions(input, call).first();
            case LAST_VALUE -> new ValueFunctions(input, call).last();
            case NTH_VALUE -> new ValueFunctions(input, call).nth();
        };
    }
}
