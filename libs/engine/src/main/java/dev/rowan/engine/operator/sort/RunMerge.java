package dev.rowan.engine.operator.sort;

import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.MemoryBudget;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.operator.rows.CellOrder;
import dev.rowan.engine.operator.rows.RowBuffer;
import dev.rowan.engine.operator.rows.Rows;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Merges sorted runs on all cores. The heads of their blocks, once sorted, show where to cut all runs so that the rows
 * between two cuts are about as many as fit the caches. Each such range is a morsel: its pieces are put end to end and
 * radix sorted, which is faster than comparing rows one by one.
 */
final class RunMerge {
    private static final int MIN_BLOCKS_PER_RANGE = 32;

    /** Both ranges beside a cut read the block that it falls in, so a range should span several blocks a run. */
    private static final int BLOCKS_PER_RANGE_AND_RUN = 3;

    private static final int END = -1;

    private final List<Run> runs;
    private final SortLayout layout;
    private final Execution execution;
    private final Runnable whenRead;
    private final Batch heads;
    private final int[] runOfHead;
    private final AtomicInteger unreadRanges = new AtomicInteger();

    /**
     * A place in the merged order.
     *
     * @param head the head that it lies at, or {@link #END}
     * @param keyCount how many keys rows are compared with that head by
     * @param lastTiedRun rows that tie with the head come before the cut if their run is no later than this one
     * @param blocksBefore for each run, the number of blocks that begin before the cut
     */
    private record Cut(int head, int keyCount, int lastTiedRun, int[] blocksBefore) {}

    private record Piece(Batch block, int from, int count) {}

    RunMerge(List<Run> runs, SortLayout layout, Execution execution, Runnable whenRead) {
        this.runs = new ArrayList<>(runs);
        this.layout = layout;
        this.execution = execution;
        this.whenRead = whenRead;
        RowBuffer allHeads = new RowBuffer(layout.keyTypes());
        runs.forEach(run -> allHeads.add(run.heads()));
        this.heads = allHeads.build();
        this.runOfHead = new int[heads.size()];
        for (int run = 0, head = 0; run < runs.size(); run++) {
            int count = runs.get(run).blocks().size();
            Arrays.fill(runOfHead, head, head + count, run);
            head += count;
        }
    }

    /** The merged rows, split only where one of the first {@code groupKeyCount} keys changes. */
    List<RowSource> groups(int groupKeyCount) {
        List<SortKey> headKeys = layout.keysAlone();
        List<SortKey> groupKeys = headKeys.subList(0, groupKeyCount);
        int[] order = RowOrder.of(heads, headKeys, execution::checkpoint);
        int rangeBlocks = Math.clamp(
                (long) runs.size() * BLOCKS_PER_RANGE_AND_RUN, MIN_BLOCKS_PER_RANGE, SortLayout.BLOCKS_PER_RUN);
        int[] blocksBefore = new int[runs.size()];
        List<RowSource> groups = new ArrayList<>();
        List<Cut> cuts = new ArrayList<>(List.of(new Cut(END, 0, END, blocksBefore.clone())));
        for (int i = 0, lastCut = 0; i < order.length; i++) {
            int head = order[i];
            boolean mayEndGroup = cuts.size() > 1 || 2 * (i - lastCut) >= rangeBlocks;
            if (mayEndGroup && CellOrder.compare(heads, order[i - 1], heads, head, groupKeys) != 0) {
                cuts.add(new Cut(head, groupKeyCount, END, blocksBefore.clone()));
                groups.add(ranges(cuts));
                cuts = new ArrayList<>(List.of(cuts.getLast()));
                lastCut = i;
            } else if (i - lastCut == rangeBlocks) {
                cuts.add(new Cut(head, headKeys.size(), runOfHead[head], blocksBefore.clone()));
                lastCut = i;
            }
            blocksBefore[runOfHead[head]]++;
        }
        cuts.add(new Cut(END, 0, runs.size(), blocksBefore));
        groups.add(ranges(cuts));
        return groups;
    }

    private RowSource ranges(List<Cut> cuts) {
        unreadRanges.addAndGet(cuts.size() - 1);
        return RowSource.of(cuts.size() - 1, true, consumer -> {
            Scratch scratch = new Scratch();
            MemoryBudget.Reservation memory = execution.reserve();
            return range -> {
                Batch rows = concatenate(pieces(cuts.get(range), cuts.get(range + 1)), memory);
                boolean wanted = emitInOrder(rows, scratch, consumer);
                memory.release();
                if (unreadRanges.decrementAndGet() == 0) {
                    runs.clear();
                    whenRead.run();
                }
                return wanted;
            };
        });
    }

    private List<Piece> pieces(Cut start, Cut end) {
        List<Piece> pieces = new ArrayList<>();
        for (int run = 0; run < runs.size(); run++) {
            int first = start.blocksBefore()[run] - 1;
            int last = end.blocksBefore()[run] - 1;
            for (int index = Math.max(first, 0); index <= last; index++) {
                execution.checkpoint();
                Batch block = runs.get(run).block(index);
                int from = index == first ? rowsBefore(start, run, block) : 0;
                int to = index == last ? rowsBefore(end, run, block) : block.size();
                if (from < to) {
                    pieces.add(new Piece(block, from, to - from));
                }
            }
        }
        return pieces;
    }

    private int rowsBefore(Cut cut, int run, Batch block) {
        return Rows.firstWhere(0, block.size(), row -> {
            int order = layout.compare(block, row, heads, cut.head(), cut.keyCount());
            return order > 0 || (order == 0 && run > cut.lastTiedRun());
        });
    }

    private Batch concatenate(List<Piece> pieces, MemoryBudget.Reservation memory) {
        int size = pieces.stream().mapToInt(Piece::count).sum();
        long bytes = pieces.stream().mapToLong(piece -> piece.block().bytes()).sum();
        memory.require(bytes + (long) size * SortLayout.ORDER_BYTES_PER_ROW, "Sorting");
        return Batch.lazy(layout.types().size(), size, Scratch.HEAP, column -> {
            VectorBuilder values = VectorBuilder.of(layout.types().get(column), size);
            for (Piece piece : pieces) {
                values.addRange(piece.block().column(column), piece.from(), piece.count());
            }
            return values.build();
        });
    }

    private boolean emitInOrder(Batch rows, Scratch scratch, BatchConsumer consumer) {
        int[] order = RowOrder.of(rows, layout.keys(), execution::checkpoint);
        for (int from = 0; from < order.length; from += Batch.MAX_ROWS) {
            execution.checkpoint();
            scratch.reset();
            int count = Math.min(Batch.MAX_ROWS, order.length - from);
            int[] positions = scratch.ints(count);
            System.arraycopy(order, from, positions, 0, count);
            if (!consumer.accept(rows.gather(positions, count, scratch))) {
                return false;
            }
        }
        return true;
    }
}
