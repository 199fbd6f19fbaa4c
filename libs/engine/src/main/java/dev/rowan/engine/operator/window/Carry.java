package dev.rowan.engine.operator.window;

import dev.rowan.engine.aggregate.Accumulator;
import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.operator.rows.Projection;
import dev.rowan.engine.operator.rows.Rows;
import dev.rowan.engine.plan.WindowCall;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What is left of the first rows of a long partition, once they have been let go.
 *
 * @param rows their number
 * @param peerGroups the number of sets of peers that end among them
 * @param states their aggregate's state, for each call whose frames begin with the partition
 */
record Carry(long rows, long peerGroups, Map<WindowCall, Batch> states) {
    static final Carry NONE = new Carry(0, 0, Map.of());

    /** Adds the first rows of a piece of one partition to what that piece carries. */
    static Carry of(SortedPartitions piece, List<WindowCall> calls, int count) {
        Map<WindowCall, Batch> states = new HashMap<>();
        long peerGroups = piece.carry().peerGroups();
        for (WindowCall call : calls) {
            if (call instanceof WindowCall.Aggregated aggregated && Double.isInfinite(aggregated.frame().start())) {
                states.put(call, state(piece, aggregated, count));
            } else if (call instanceof WindowCall.Positional place && place.kind() == WindowCall.Kind.DENSE_RANK) {
                peerGroups = piece.carry().peerGroups() + piece.peers().indexOf(count);
            }
        }
        return new Carry(piece.carry().rows() + count, peerGroups, states);
    }

    private static Batch state(SortedPartitions piece, WindowCall.Aggregated window, int count) {
        AggregateCall call = window.call();
        Accumulator accumulator = Aggregates.newAccumulator(call);
        accumulator.grow(1);
        Batch earlier = piece.carry().states().get(window);
        if (earlier != null) {
            accumulator.merge(new int[1], earlier);
        }
        Selector filter = Functions.selector(call.filter());
        Projection arguments = new Projection(call.arguments());
        Rows.forEachPiece(piece.rows().slice(0, count, Scratch.HEAP), piece.execution(), (rows, _) -> {
            Batch counted = filter.filter(rows);
            if (counted.size() > 0) {
                accumulator.add(0, arguments.apply(counted));
            }
        });
        return Batch.of(accumulator.states(0, 1, Scratch.HEAP), 1, Scratch.HEAP);
    }
}
