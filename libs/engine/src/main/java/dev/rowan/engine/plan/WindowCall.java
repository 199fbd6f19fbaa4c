package dev.rowan.engine.plan;

import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.type.DataType;
import java.util.List;

/** One column that a {@link Plan.Window} adds. */
public sealed interface WindowCall {
    DataType type();

    /** An aggregate over each row's frame. */
    record Aggregated(AggregateCall call, Frame frame) implements WindowCall {
        @Override
        public DataType type() {
            return call.type();
        }
    }

    /** A function of the row's place, with SQL's arguments. Only the value functions use the frame. */
    record Positional(Kind kind, List<Expr> arguments, boolean ignoreNulls, Frame frame, DataType type)
            implements WindowCall {
        public Positional {
            arguments = List.copyOf(arguments);
        }
    }

    enum Kind {
        ROW_NUMBER, RANK, DENSE_RANK, PERCENT_RANK, CUME_DIST, NTILE, LAG, LEAD, FIRST_VALUE, LAST_VALUE, NTH_VALUE
    }

    /**
     * Offsets from the current row: negative for PRECEDING, 0 for CURRENT ROW, infinite for UNBOUNDED.
     *
     * @param byRows whether they count rows (ROWS) or are distances on the order key, with peers included (RANGE)
     */
    record Frame(boolean byRows, double start, double end) {
        public static final Frame WHOLE_PARTITION = new Frame(true, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }
}
