package dev.rowan.engine.operator.window;

import dev.rowan.engine.aggregate.Accumulator;
import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.operator.rows.Rows;
import dev.rowan.engine.plan.WindowCall;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import dev.rowan.engine.vector.VectorBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Any aggregate over any frames, in time that grows with the rows and the logarithm of the frames' length.
 *
 * <p>Neighbouring frames overlap, so they are the leaves of a tree in which each node aggregates its core: the rows
 * that all of its frames have. A node's core contains its parent's, so its state is the rows before the parent's core,
 * the parent's state, and the rows after it, in that order. Many nodes of one level are the groups of one accumulator.
 */
final class FrameAggregation {
    private static final int FAN_OUT = 4;

    private final AggregateCall call;
    private final Batch arguments;
    private final Frames frames;
    private final @Nullable Repeats repeats;

    /** The state of earlier rows that belong to every frame. */
    private final @Nullable Batch carried;

    private final Execution execution;
    private final VectorBuilder results;
    private final Scratch scratch = new Scratch();
    private final int[] pendingRows;
    private final int[] pendingGroups;
    private int pendingCount;

    private FrameAggregation(SortedPartitions input, WindowCall.Aggregated window, Batch arguments, Frames frames) {
        this.call = window.call();
        this.execution = input.execution();
        this.carried = input.carry().states().get(window);
        this.arguments = arguments;
        this.frames = frames;
        this.repeats = call.distinct() ? Repeats.of(arguments, Expr.typesOf(call.arguments()), execution) : null;
        this.results = VectorBuilder.of(call.type(), frames.count());
        this.pendingRows = new int[Math.min(Batch.MAX_ROWS, FAN_OUT * (arguments.size() + 1))];
        this.pendingGroups = new int[pendingRows.length];
    }

    static Vector run(SortedPartitions input, WindowCall.Aggregated window) {
        Execution execution = input.execution();
        AggregateCall call = window.call();
        Batch rows = input.rows();
        Frames frames = input.frames(window.frame());
        if (!call.filter().equals(Expr.Literal.TRUE)) {
            KeptRows kept = keep(rows, call.filter(), execution);
            rows = rows.gather(kept.rows(), kept.count(), Scratch.HEAP);
            frames = kept.renumber(frames);
        }
        int[] places = new int[frames.count()];
        Frames distinct = frames.distinct(places);
        Batch arguments = Rows.evaluate(call.arguments(), rows, execution);
        Vector results = new FrameAggregation(input, window, arguments, distinct).aggregate();
        return distinct.count() == places.length ? results : results.gather(places, places.length, Scratch.HEAP);
    }

    private static KeptRows keep(Batch rows, Expr filter, Execution execution) {
        Selector selector = Functions.selector(filter);
        boolean[] passes = new boolean[rows.size()];
        Rows.forEachPiece(rows, execution, (piece, from) -> {
            int[] positions = piece.scratch().ints(piece.size() + Selector.SLACK);
            for (int i = selector.select(piece, positions) - 1; i >= 0; i--) {
                passes[from + positions[i]] = true;
            }
        });
        return KeptRows.where(passes.length, row -> passes[row]);
    }

    private Vector aggregate() {
        long span = 1;
        while (span * FAN_OUT <= frames.count() && hasAnyCore(span * FAN_OUT)) {
            span *= FAN_OUT;
        }
        long framesAtOnce = span * Batch.MAX_ROWS;
        for (long first = 0; first < frames.count(); first += framesAtOnce) {
            descend(new Level((int) first, (int) Math.min(frames.count(), first + framesAtOnce), (int) span), null);
        }
        return results.build();
    }

    /** Whether a level with this many frames to a node would save any work. */
    private boolean hasAnyCore(long span) {
        for (long first = 0; first + span <= frames.count(); first += span) {
            if (frames.ends()[(int) first] - frames.starts()[(int) (first + span - 1)] > FAN_OUT) {
                return true;
            }
        }
        return false;
    }

    /** Nodes that each have {@code span} of the frames in a range, but for the last, which may have fewer. */
    private record Level(int firstFrame, int endFrame, int span) {
        int nodeCount() {
            return Math.ceilDiv(endFrame - firstFrame, span);
        }

        int first(int node) {
            return firstFrame + node * span;
        }

        int last(int node) {
            return (int) Math.min(endFrame, first(node) + (long) span) - 1;
        }
    }

    /** @param parents the state of each node above the level, unless that is the top one */
    private void descend(Level level, @Nullable Batch parents) {
        int nodeCount = level.nodeCount();
        Accumulator accumulator = Aggregates.newAccumulator(call);
        accumulator.grow(nodeCount);
        if (parents == null) {
            if (carried != null) {
                Batch copies = carried.gather(new int[nodeCount], nodeCount, Scratch.HEAP);
                accumulator.merge(Rows.sequence(0, nodeCount, Scratch.HEAP), copies);
            }
            for (int node = 0; node < nodeCount; node++) {
                int first = level.first(node);
                add(accumulator, node, frames.starts()[level.last(node)], frames.ends()[first], frames.starts()[first]);
            }
        } else {
            extendParents(level, parents, accumulator);
        }
        flush(accumulator);
        if (level.span() == 1) {
            scratch.reset();
            results.addRange(accumulator.finish(0, nodeCount, scratch), 0, nodeCount);
            return;
        }
        for (int node = 0; node < nodeCount; node += Batch.MAX_ROWS / FAN_OUT) {
            int count = Math.min(Batch.MAX_ROWS / FAN_OUT, nodeCount - node);
            Level below = new Level(level.first(node), level.last(node + count - 1) + 1, level.span() / FAN_OUT);
            descend(below, Batch.of(accumulator.states(node, count, Scratch.HEAP), count, Scratch.HEAP));
        }
    }

    private void extendParents(Level level, Batch parents, Accumulator accumulator) {
        int[] starts = frames.starts();
        int[] ends = frames.ends();
        int nodeCount = level.nodeCount();
        int[] heirs = new int[nodeCount];
        int[] parentOfHeir = new int[nodeCount];
        int heirCount = 0;
        for (int node = 0; node < nodeCount; node++) {
            int first = level.first(node);
            int eldest = node - node % FAN_OUT;
            int inheritedStart = starts[level.last(Math.min(eldest + FAN_OUT, nodeCount) - 1)];
            boolean inherits = carried != null || inheritedStart < ends[level.first(eldest)];
            add(accumulator, node, starts[level.last(node)], inherits ? inheritedStart : ends[first], starts[first]);
            if (inherits) {
                heirs[heirCount] = node;
                parentOfHeir[heirCount++] = node / FAN_OUT;
            }
        }
        flush(accumulator);
        if (heirCount > 0) {
            scratch.reset();
            accumulator.merge(heirs, parents.gather(parentOfHeir, heirCount, scratch));
        }
        for (int heir = 0; heir < heirCount; heir++) {
            int node = heirs[heir];
            int first = level.first(node);
            int eldest = node - node % FAN_OUT;
            int parentFirst = level.first(eldest);
            if (repeats != null) {
                int inheritedStart = starts[level.last(Math.min(eldest + FAN_OUT, nodeCount) - 1)];
                // A row that the parent left out as a repeat counts once the row that it repeats has left the frames.
                for (int gone = starts[parentFirst]; gone < starts[first]; gone++) {
                    int next = repeats.next()[gone];
                    if (next >= inheritedStart && next < ends[parentFirst]) {
                        add(accumulator, node, next);
                    }
                }
            }
            add(accumulator, node, ends[parentFirst], ends[first], starts[first]);
        }
    }

    /** Adds a range of rows, and for DISTINCT only those that repeat none from {@code earliestStart} on. */
    private void add(Accumulator accumulator, int node, int from, int to, int earliestStart) {
        if (repeats != null) {
            for (int row = from; row < to; row++) {
                if (repeats.previous()[row] < earliestStart) {
                    add(accumulator, node, row);
                }
            }
        } else if (to - from >= Batch.MAX_ROWS / 8) {
            flush(accumulator);
            for (int start = from; start < to; start += Batch.MAX_ROWS) {
                execution.checkpoint();
                scratch.reset();
                accumulator.add(node, arguments.slice(start, Math.min(Batch.MAX_ROWS, to - start), scratch));
            }
        } else {
            for (int row = from; row < to; row++) {
                add(accumulator, node, row);
            }
        }
    }

    private void add(Accumulator accumulator, int node, int row) {
        pendingRows[pendingCount] = row;
        pendingGroups[pendingCount++] = node;
        if (pendingCount == pendingRows.length) {
            flush(accumulator);
        }
    }

    private void flush(Accumulator accumulator) {
        execution.checkpoint();
        if (pendingCount > 0) {
            scratch.reset();
            accumulator.add(pendingGroups, arguments.gather(pendingRows, pendingCount, scratch));
            pendingCount = 0;
        }
    }
}
