package dev.rowan.engine.aggregate;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/**
 * An aggregate whose input rows are the partial states of another. It lets one step merge some calls while it computes
 * others from rows, and lets states be merged into states.
 *
 * <p>Its arguments are the state columns and then a lambda, never evaluated, whose body describes the other call.
 */
public final class StateMerge implements AggregateFunction {
    static final String NAME = "merge_states";

    /** Calls that finish these ones, whose states lie side by side from {@code firstColumn} on. */
    public static List<AggregateCall> of(List<AggregateCall> calls, int firstColumn) {
        List<AggregateCall> merges = new ArrayList<>();
        int column = firstColumn;
        for (AggregateCall call : calls) {
            List<Expr> arguments = new ArrayList<>();
            for (DataType type : Aggregates.stateTypes(call)) {
                arguments.add(new Expr.Column(column++, type));
            }
            Expr described = new Expr.Call(call.function(), call.arguments(), call.type())
                    .replaceColumns(argument -> new Expr.Variable("_", argument.type()));
            arguments.add(new Expr.Lambda(List.of(), described));
            merges.add(new AggregateCall(NAME, arguments, false, Expr.Literal.TRUE, call.type()));
        }
        return merges;
    }

    private static AggregateCall merged(AggregateCall merge) {
        Expr.Call described = (Expr.Call) ((Expr.Lambda) merge.arguments().getLast()).body();
        return new AggregateCall(described.function(), described.arguments(), false, Expr.Literal.TRUE, merge.type());
    }

    @Override
    public AggregateCall bind(String name, List<Expr> arguments) {
        throw RowanException.invalid("Unknown aggregate [%s]", name);
    }

    @Override
    public List<DataType> stateTypes(AggregateCall call) {
        return Aggregates.stateTypes(merged(call));
    }

    @Override
    public Accumulator newAccumulator(AggregateCall call) {
        return new Merging(Aggregates.newAccumulator(merged(call)), call.arguments().size() - 1);
    }

    private record Merging(Accumulator target, int stateWidth) implements Accumulator {
        @Override
        public void grow(int groupCount) {
            target.grow(groupCount);
        }

        @Override
        public void add(int[] groups, Batch arguments) {
            target.merge(groups, Batch.lazy(stateWidth, arguments.size(), arguments.scratch(), arguments::column));
        }

        @Override
        public void merge(int[] groups, Batch states) {
            target.merge(groups, states);
        }

        @Override
        public List<Vector> states(int from, int count, Scratch scratch) {
            return target.states(from, count, scratch);
        }

        @Override
        public Vector finish(int from, int count, Scratch scratch) {
            return target.finish(from, count, scratch);
        }

        @Override
        public long bytes() {
            return target.bytes();
        }
    }
}
