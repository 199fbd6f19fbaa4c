package dev.rowan.engine.aggregate;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.type.DataType;
import java.util.List;

/** An aggregate, written once for queries, merging, spilling, windows and rollup. */
public interface AggregateFunction {
    /** Checks the arguments, converts them where needed, and gives the result's type. */
    AggregateCall bind(String name, List<Expr> arguments);

    /** The columns in which a partial result travels. */
    List<DataType> stateTypes(AggregateCall call);

    Accumulator newAccumulator(AggregateCall call);
}
