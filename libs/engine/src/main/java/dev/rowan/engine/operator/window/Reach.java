package dev.rowan.engine.operator.window;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.operator.rows.Rows;
import dev.rowan.engine.plan.WindowCall;
import java.util.List;

/**
 * How far a window's calls look, in a piece of a partition that has more rows to come.
 *
 * @param settled the results of the rows before this one do not depend on rows still to come
 * @param firstNeeded the results of the other rows need none before this one, given a {@link Carry}
 */
record Reach(int settled, int firstNeeded) {
    static Reach of(SortedPartitions piece, List<WindowCall> calls) {
        // The last row always stays, to show which partition the carry belongs to.
        int settled = piece.rows().size() - 1;
        for (WindowCall call : calls) {
            settled = Math.min(settled, settled(piece, frameOf(call)));
        }
        int firstNeeded = settled;
        for (int call = 0; call < calls.size() && firstNeeded > 0; call++) {
            firstNeeded = Math.min(firstNeeded, firstNeeded(piece, calls.get(call), settled));
        }
        return new Reach(settled, firstNeeded);
    }

    private static int settled(SortedPartitions piece, WindowCall.Frame frame) {
        if (frame.end() == Double.POSITIVE_INFINITY) {
            return 0;
        }
        int[] ends = piece.frames(frame).ends();
        return Rows.firstWhere(0, ends.length, row -> ends[row] == ends.length);
    }

    private static int firstNeeded(SortedPartitions piece, WindowCall call, int row) {
        WindowCall.Frame frame = frameOf(call);
        Frames frames = piece.frames(frame);
        if (Double.isFinite(frame.start())) {
            return frames.starts()[row];
        }
        return switch (call) {
            case WindowCall.Aggregated aggregated -> aggregated.call().distinct() ? 0 : frames.ends()[row];
            case WindowCall.Positional last when last.kind() == WindowCall.Kind.LAST_VALUE ->
                new ValueFunctions(piece, last).lastKeptBefore(frames.ends()[row]);
            case WindowCall.Positional _ -> 0;
        };
    }

    /** A frame that holds every row that the call looks at. */
    private static WindowCall.Frame frameOf(WindowCall call) {
        return switch (call) {
            case WindowCall.Aggregated aggregated -> aggregated.frame();
            case WindowCall.Positional positional -> switch (positional.kind()) {
                case ROW_NUMBER -> new WindowCall.Frame(true, 0, 0);
                case RANK, DENSE_RANK -> new WindowCall.Frame(false, 0, 0);
                case PERCENT_RANK, CUME_DIST, NTILE -> WindowCall.Frame.WHOLE_PARTITION;
                case LAG, LEAD -> neighbourhood(positional);
                case FIRST_VALUE, LAST_VALUE, NTH_VALUE -> positional.frame();
            };
        };
    }

    private static WindowCall.Frame neighbourhood(WindowCall.Positional call) {
        Expr offset = call.arguments().size() > 1 ? call.arguments().get(1) : Expr.of(1);
        if (!call.ignoreNulls() && offset instanceof Expr.Literal(Long rows, _) && rows != null) {
            double distance = Math.abs((double) rows);
            return new WindowCall.Frame(true, -distance, distance);
        }
        return WindowCall.Frame.WHOLE_PARTITION;
    }
}
