package dev.rowan.engine.operator.window;

import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.MemoryBudget;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.operator.rows.CellOrder;
import dev.rowan.engine.operator.rows.RowBuffer;
import dev.rowan.engine.operator.rows.Rows;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.plan.WindowCall;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.List;

/**
 * Takes whole partitions in order, and gives their rows with the window's results a chunk at a time. Of a partition
 * longer than a chunk it keeps only the rows that later results look at, and a {@link Carry} for the others. Where a
 * call looks at all of them, the partition has to fit in memory.
 */
final class PartitionStream implements BatchConsumer {
    private static final int CHUNK_ROWS = 1 << 15;

    /** A chunk takes at most this share of the memory at which operators spill. */
    private static final int CHUNK_SHARE = 32;

    private static final int BYTES_PER_RESULT = 12;
    private static final int BYTES_PER_FRAME = 12;

    private final Plan.Window plan;
    private final List<DataType> types;
    private final List<SortKey> partitionKeys;
    private final Execution execution;
    private final BatchConsumer consumer;
    private final MemoryBudget.Reservation memory;
    private final Scratch scratch = new Scratch();
    private final long workingBytesPerRow;
    private RowBuffer buffer;
    private Carry carry = Carry.NONE;

    /** How many rows at the buffer's start have been given already. */
    private int given;

    /** The buffer's size after the last chunk. It has to double before the next, which keeps the work linear. */
    private int heldOver;

    private boolean wanted = true;

    PartitionStream(Plan.Window plan, Execution execution, BatchConsumer consumer) {
        this.plan = plan;
        this.types = plan.input().types();
        this.partitionKeys = plan.partitionBy().stream().map(column -> SortKey.of(column, false)).toList();
        this.execution = execution;
        this.consumer = consumer;
        this.memory = execution.reserve();
        this.workingBytesPerRow = plan.calls().stream()
                .mapToLong(call -> BYTES_PER_RESULT + (call instanceof WindowCall.Aggregated ? BYTES_PER_FRAME : 0))
                .sum();
        this.buffer = new RowBuffer(types);
    }

    @Override
    public boolean accept(Batch batch) {
        buffer.add(batch);
        long bytes = buffer.bytes() + buffer.size() * workingBytesPerRow;
        memory.require(bytes, "A window's partition");
        long chunkBytes = execution.engine().memory().spillThreshold() / CHUNK_SHARE;
        boolean full = buffer.size() + Batch.MAX_ROWS > CHUNK_ROWS || bytes >= chunkBytes;
        if (full && buffer.size() / 2 >= heldOver) {
            giveChunk(buffer.build());
            heldOver = buffer.size();
        }
        return wanted;
    }

    /** Gives the remaining rows, and returns whether the consumer wants more. */
    boolean finish() {
        giveWholePartitions(buffer.build());
        memory.release();
        return wanted;
    }

    private void giveChunk(Batch rows) {
        int lastStart = partitionEdge(rows, rows.size() - 1, false);
        if (lastStart > 0) {
            giveWholePartitions(rows.slice(0, lastStart, Scratch.HEAP));
            keep(rows, lastStart);
            return;
        }
        SortedPartitions head = new SortedPartitions(rows, plan, carry, execution);
        Reach reach = Reach.of(head, plan.calls());
        if (reach.firstNeeded() > 0 && reach.settled() >= given) {
            give(head, reach.settled());
            carry = Carry.of(head, plan.calls(), reach.firstNeeded());
            given = reach.settled() - reach.firstNeeded();
            keep(rows, reach.firstNeeded());
        }
    }

    private void giveWholePartitions(Batch rows) {
        int carriedEnd = carry.rows() > 0 ? partitionEdge(rows, 0, true) : 0;
        giveRange(rows, 0, carriedEnd);
        carry = Carry.NONE;
        given = 0;
        giveRange(rows, carriedEnd, rows.size());
    }

    private void giveRange(Batch rows, int from, int to) {
        if (from < to) {
            Batch range = to - from == rows.size() ? rows : rows.slice(from, to - from, Scratch.HEAP);
            give(new SortedPartitions(range, plan, carry, execution), range.size());
        }
    }

    private void give(SortedPartitions input, int end) {
        List<WindowCall> calls = plan.calls();
        Batch results = Batch.lazy(calls.size(), input.rows().size(), Scratch.HEAP, call -> compute(input, call));
        Batch output = Rows.beside(input.rows(), results, Scratch.HEAP);
        wanted = wanted && RowSource.emit(output, given, end, scratch, batch -> {
            execution.checkpoint();
            return consumer.accept(batch);
        });
    }

    private void keep(Batch rows, int from) {
        buffer = new RowBuffer(types, Math.min(rows.size(), 2 * CHUNK_ROWS));
        buffer.addRange(rows, from, rows.size() - from);
    }

    /** The start or the end of a row's partition. */
    private int partitionEdge(Batch rows, int row, boolean end) {
        return Rows.firstWhere(0, rows.size(), other ->
                CellOrder.compare(rows, other, rows, row, partitionKeys) >= (end ? 1 : 0));
    }

    private Vector compute(SortedPartitions input, int index) {
        return switch (plan.calls().get(index)) {
            case WindowCall.Aggregated call -> FrameAggregation.run(input, call);
            case WindowCall.Positional call -> switch (call.kind()) {
                case ROW_NUMBER -> Rankings.rowNumbers(input);
                case RANK -> Rankings.ranks(input, false);
                case DENSE_RANK -> Rankings.ranks(input, true);
                case PERCENT_RANK -> Rankings.percentRanks(input);
                case CUME_DIST -> Rankings.cumulativeDistribution(input);
                case NTILE -> Rankings.tiles(input, call.arguments().getFirst());
                case LAG -> new ValueFunctions(input, call).neighbours(-1);
                case LEAD -> new ValueFunctions(input, call).neighbours(1);
                case FIRST_VALUE -> new ValueFunctions(input, call).first();
                case LAST_VALUE -> new ValueFunctions(input, call).last();
                case NTH_VALUE -> new ValueFunctions(input, call).nth();
            };
        };
    }
}
