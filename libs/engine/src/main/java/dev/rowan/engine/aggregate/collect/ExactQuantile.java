package dev.rowan.engine.aggregate.collect;

import static java.util.Objects.requireNonNull;

import dev.rowan.engine.aggregate.Accumulator;
import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.AggregateFunction;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.array.Elements;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.DoubleVectorBuilder;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** SQL's {@code PERCENTILE_CONT}: the value at a fraction of the way through the sorted values, interpolated. */
public final class ExactQuantile implements AggregateFunction {
    @Override
    public AggregateCall bind(String name, List<Expr> arguments) {
        if (arguments.size() != 2) {
            throw RowanException.invalid("Aggregate [%s] takes a value and a fraction", name);
        }
        if (!(arguments.get(1) instanceof Expr.Literal(Number fraction, _)
                && fraction.doubleValue() >= 0
                && fraction.doubleValue() <= 1)) {
            throw RowanException.invalid("The fraction of [%s] must be a constant from 0 to 1", name);
        }
        List<Expr> bound = List.of(Functions.cast(arguments.get(0), DataType.DOUBLE), Expr.of(fraction.doubleValue()));
        return new AggregateCall(name, bound, false, Expr.Literal.TRUE, DataType.DOUBLE);
    }

    @Override
    public List<DataType> stateTypes(AggregateCall call) {
        return List.of(DataType.arrayOf(DataType.DOUBLE));
    }

    @Override
    public Accumulator newAccumulator(AggregateCall call) {
        return new Values((Double) requireNonNull(((Expr.Literal) call.arguments().get(1)).value()));
    }

    /** Sorts the first values, of which there must be at least one. */
    public static double of(double[] values, int count, double fraction) {
        Arrays.sort(values, 0, count);
        double position = fraction * (count - 1);
        double below = values[(int) Math.floor(position)];
        double above = values[(int) Math.ceil(position)];
        return below == above ? below : below + (above - below) * (position - Math.floor(position));
    }

    private static final class Values implements Accumulator {
        private static final double[] NONE = {};
        private static final int BYTES_PER_GROUP = 32;

        private final double fraction;
        private double[][] values = {};
        private int[] counts = {};
        private long capacity;

        Values(double fraction) {
            this.fraction = fraction;
        }

        @Override
        public void grow(int groupCount) {
            int known = counts.length;
            if (groupCount > known) {
                counts = Arrays.copyOf(counts, groupCount);
                values = Arrays.copyOf(values, groupCount);
                Arrays.fill(values, known, groupCount, NONE);
            }
        }

        @Override
        public void add(int[] groups, Batch arguments) {
            append(groups, (DoubleVector) arguments.column(0));
        }

        @Override
        public void merge(int[] groups, Batch states) {
            ArrayVector lists = (ArrayVector) states.column(0);
            append(Elements.repeat(groups, lists, states.scratch()), (DoubleVector) lists.elements());
        }

        private void append(int[] groups, DoubleVector added) {
            for (int row = 0; row < added.size(); row++) {
                if (!added.isNull(row)) {
                    int group = groups[row];
                    if (counts[group] == values[group].length) {
                        int growth = counts[group] / 2 + 2;
                        values[group] = Arrays.copyOf(values[group], counts[group] + growth);
                        capacity += growth;
                    }
                    values[group][counts[group]++] = added.values()[row];
                }
            }
        }

        @Override
        public List<Vector> states(int from, int count, Scratch scratch) {
            int[] offsets = scratch.ints(count + 1);
            offsets[0] = 0;
            for (int i = 0; i < count; i++) {
                offsets[i + 1] = Math.addExact(offsets[i], counts[from + i]);
            }
            double[] all = scratch.doubles(offsets[count]);
            for (int i = 0; i < count; i++) {
                System.arraycopy(values[from + i], 0, all, offsets[i], counts[from + i]);
            }
            return List.of(new ArrayVector(offsets, new DoubleVector(all, null, offsets[count]), null, count));
        }

        @Override
        public Vector finish(int from, int count, Scratch scratch) {
            DoubleVectorBuilder results = new DoubleVectorBuilder(count);
            for (int group = from; group < from + count; group++) {
                results.add(counts[group] == 0 ? null : of(values[group], counts[group], fraction));
            }
            return results.build();
        }

        @Override
        public long bytes() {
            return capacity * Double.BYTES + (long) counts.length * BYTES_PER_GROUP;
        }
    }
}
