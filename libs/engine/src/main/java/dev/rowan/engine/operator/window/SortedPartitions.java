package dev.rowan.engine.operator.window;

import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.operator.rows.Rows;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.plan.WindowCall;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Vector;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Partitions of a window's input, in order, with what its calls share: their edges, peers and frames. Where earlier
 * rows are carried, it is a piece of a single partition.
 */
final class SortedPartitions {
    private final Execution execution;
    private final Batch rows;
    private final List<SortKey> orderBy;
    private final Carry carry;
    private final Stretches partitions;
    private final Map<WindowCall.Frame, Frames> frames = new HashMap<>();
    private @Nullable Stretches peers;

    SortedPartitions(Batch rows, Plan.Window plan, Carry carry, Execution execution) {
        this.execution = execution;
        this.rows = rows;
        this.orderBy = plan.orderBy();
        this.carry = carry;
        this.partitions = Stretches.whole(rows.size()).splitBy(rows, plan.partitionBy());
    }

    Batch rows() {
        return rows;
    }

    Carry carry() {
        return carry;
    }

    Execution execution() {
        return execution;
    }

    Vector evaluate(Expr expression, DataType type) {
        return Rows.evaluate(Functions.cast(expression, type), rows, execution);
    }

    Stretches partitions() {
        return partitions;
    }

    /** Rows of one partition that tie in the window's order. */
    Stretches peers() {
        if (peers == null) {
            peers = partitions.splitBy(rows, orderBy.stream().map(SortKey::column).toList());
        }
        return peers;
    }

    /** Each row's frame. */
    Frames frames(WindowCall.Frame frame) {
        return frames.computeIfAbsent(frame, _ -> {
            int[] starts = edges(frame.byRows(), frame.start(), false);
            int[] ends = edges(frame.byRows(), frame.end(), true);
            for (int row = 0; row < ends.length; row++) {
                ends[row] = Math.max(starts[row], ends[row]);
            }
            return new Frames(starts, ends, rows.size());
        });
    }

    private int[] edges(boolean byRows, double offset, boolean isEnd) {
        int[] edges = new int[rows.size()];
        if (Double.isInfinite(offset)) {
            fillWithEdges(edges, partitions, offset > 0);
        } else if (byRows) {
            fillByRows(edges, (long) Math.clamp(offset, -rows.size() - 1.0, rows.size()) + (isEnd ? 1 : 0));
        } else if (offset == 0) {
            fillWithEdges(edges, peers(), isEnd);
        } else {
            fillByRange(edges, RangeEdge.of(rows, orderBy, offset, isEnd));
        }
        return edges;
    }

    private static void fillWithEdges(int[] edges, Stretches stretches, boolean ends) {
        for (int stretch = 0; stretch < stretches.count(); stretch++) {
            int start = stretches.start(stretch);
            int end = stretches.end(stretch);
            Arrays.fill(edges, start, end, ends ? end : start);
        }
    }

    private void fillByRows(int[] edges, long offset) {
        for (int partition = 0; partition < partitions.count(); partition++) {
            int start = partitions.start(partition);
            int end = partitions.end(partition);
            for (int row = start; row < end; row++) {
                edges[row] = Math.clamp(row + offset, start, end);
            }
        }
    }

    private void fillByRange(int[] edges, RangeEdge range) {
        for (int partition = 0; partition < partitions.count(); partition++) {
            int edge = partitions.start(partition);
            int end = partitions.end(partition);
            for (int row = edge; row < end; row++) {
                while (edge < end && range.isBefore(edge, row)) {
                    edge++;
                }
                edges[row] = edge;
            }
        }
    }
}
