package dev.rowan.engine.aggregate.collect;

import dev.rowan.engine.aggregate.Accumulator;
import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.AggregateFunction;
import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.array.Lambdas;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.ObjectVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import dev.rowan.engine.vector.VectorBuilder;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Druid's {@code expression} aggregator. Its arguments are the initial value, the initial value for combining, whether
 * no rows give null, the lambda that folds a row in, the lambda that combines partial results, and then the fields.
 */
public final class FoldAggregate implements AggregateFunction {
    public static final String NAME = "fold";

    /** Each row copies the accumulator, so a large one would take quadratic time. */
    static final int MAX_ACCUMULATOR_BYTES = 256 << 10;

    private static final int INITIAL = 0;
    private static final int INITIAL_COMBINE = 1;
    private static final int NULL_UNLESS_AGGREGATED = 2;
    private static final int FOLD = 3;
    private static final int COMBINE = 4;
    private static final int FIRST_FIELD = 5;

    /**
     * @param fold makes the next accumulator from the accumulator and the fields
     * @param combine makes the next accumulator from the accumulator and a partial result
     */
    public static AggregateCall call(
            List<Expr> fields,
            Expr initial,
            Expr initialCombine,
            boolean nullUnlessAggregated,
            Function<List<Expr>, Expr> fold,
            Function<List<Expr>, Expr> combine) {
        Expr.Lambda folding = Lambdas.withAccumulator(initial.type(), type -> {
            List<DataType> types = Expr.typesOf(fields);
            types.addFirst(type);
            return lambda(types, fold);
        });
        DataType type = folding.type();
        List<Expr> arguments = new ArrayList<>(List.of(
                Functions.cast(initial, type),
                Functions.cast(initialCombine, type),
                nullUnlessAggregated ? Expr.Literal.TRUE : Expr.Literal.FALSE,
                folding,
                lambda(List.of(type, type), values -> Functions.cast(combine.apply(values), type))));
        arguments.addAll(fields);
        return Aggregates.call(NAME, arguments);
    }

    private static Expr.Lambda lambda(List<DataType> types, Function<List<Expr>, Expr> body) {
        List<Expr.Variable> parameters = IntStream.range(0, types.size())
                .mapToObj(i -> new Expr.Variable("$ fold " + i, types.get(i)))
                .toList();
        return new Expr.Lambda(parameters, body.apply(List.copyOf(parameters)));
    }

    @Override
    public AggregateCall bind(String name, List<Expr> arguments) {
        new Arguments(name, arguments).expect(FIRST_FIELD, Arguments.ANY_NUMBER);
        if (!(arguments.get(INITIAL) instanceof Expr.Literal
                && arguments.get(INITIAL_COMBINE) instanceof Expr.Literal)) {
            throw RowanException.invalid("The initial values of an expression aggregator must be constants");
        }
        if (!arguments.get(FOLD).columns().isEmpty()
                || !arguments.get(COMBINE).columns().isEmpty()) {
            throw RowanException.invalid(
                    "An expression aggregator may only read the columns that are among its fields");
        }
        return new AggregateCall(
                name, arguments, false, Expr.Literal.TRUE, arguments.get(FOLD).type());
    }

    /** The accumulator, and a number that is null where there were no rows. */
    @Override
    public List<DataType> stateTypes(AggregateCall call) {
        return List.of(call.type(), DataType.LONG);
    }

    @Override
    public Accumulator newAccumulator(AggregateCall call) {
        return new Folding(call);
    }

    private static final class Folding implements Accumulator {
        private static final int BYTES_PER_GROUP = 16;

        private final AggregateCall call;
        private final Evaluator fold;
        private final Evaluator combine;
        private final BitSet started = new BitSet();
        private @Nullable Object[] values = {};
        private int[] valueBytes = {};
        private long totalBytes;

        Folding(AggregateCall call) {
            this.call = call;
            fold = Functions.evaluator(
                    Lambdas.overColumns((Expr.Lambda) call.arguments().get(FOLD)));
            combine = Functions.evaluator(
                    Lambdas.overColumns((Expr.Lambda) call.arguments().get(COMBINE)));
        }

        private @Nullable Object constant(int argument) {
            return ((Expr.Literal) call.arguments().get(argument)).value();
        }

        @Override
        public void grow(int groupCount) {
            if (groupCount > values.length) {
                values = Arrays.copyOf(values, groupCount);
                valueBytes = Arrays.copyOf(valueBytes, groupCount);
            }
        }

        @Override
        public void add(int[] groups, Batch arguments) {
            Batch fields = Batch.lazy(
                    call.arguments().size() - FIRST_FIELD,
                    arguments.size(),
                    arguments.scratch(),
                    field -> arguments.column(FIRST_FIELD + field));
            run(fold, constant(INITIAL), groups, fields, _ -> true);
        }

        @Override
        public void merge(int[] groups, Batch states) {
            run(
                    combine,
                    constant(INITIAL_COMBINE),
                    groups,
                    states,
                    row -> !states.column(1).isNull(row));
        }

        /** A step needs the result of the group's last one, so rows go in runs in which no group repeats. */
        private void run(Evaluator step, @Nullable Object initial, int[] groups, Batch rows, IntPredicate counts) {
            IntArrayList run = new IntArrayList();
            IntSet groupsInRun = new IntOpenHashSet();
            for (int row = 0; row < rows.size(); row++) {
                if (counts.test(row)) {
                    if (groupsInRun.contains(groups[row])) {
                        advance(step, initial, groups, rows, run);
                        run.forEach(done -> groupsInRun.remove(groups[done]));
                        run.clear();
                    }
                    groupsInRun.add(groups[row]);
                    run.add(row);
                }
            }
            if (!run.isEmpty()) {
                advance(step, initial, groups, rows, run);
            }
        }

        private void advance(Evaluator step, @Nullable Object initial, int[] groups, Batch rows, IntArrayList run) {
            VectorBuilder previous = VectorBuilder.of(call.type(), run.size());
            run.forEach(row -> previous.add(started.get(groups[row]) ? values[groups[row]] : initial));
            Batch taken = rows.gather(run.elements(), run.size(), Scratch.HEAP);
            Vector next = step.evaluate(Batch.lazy(
                    rows.width() + 1,
                    run.size(),
                    Scratch.HEAP,
                    column -> column == 0 ? previous.build() : taken.column(column - 1)));
            for (int i = 0; i < run.size(); i++) {
                int group = groups[run.getInt(i)];
                values[group] = next.get(i);
                started.set(group);
                long bytes = ObjectVector.bytesOf(values[group]);
                if (bytes > MAX_ACCUMULATOR_BYTES) {
                    throw RowanException.invalid(
                            "The accumulator of an expression aggregator grew past the limit of %d KiB",
                            MAX_ACCUMULATOR_BYTES >> 10);
                }
                totalBytes += bytes - valueBytes[group];
                valueBytes[group] = (int) bytes;
            }
        }

        @Override
        public List<Vector> states(int from, int count, Scratch scratch) {
            VectorBuilder hasRows = VectorBuilder.of(DataType.LONG, count);
            for (int group = from; group < from + count; group++) {
                hasRows.add(started.get(group) ? 1L : null);
            }
            return List.of(results(from, count, null), hasRows.build());
        }

        @Override
        public Vector finish(int from, int count, Scratch scratch) {
            boolean nullUnlessAggregated =
                    call.arguments().get(NULL_UNLESS_AGGREGATED).equals(Expr.Literal.TRUE);
            return results(from, count, nullUnlessAggregated ? null : constant(INITIAL));
        }

        private Vector results(int from, int count, @Nullable Object withoutRows) {
            VectorBuilder results = VectorBuilder.of(call.type(), count);
            for (int group = from; group < from + count; group++) {
                results.add(started.get(group) ? values[group] : withoutRows);
            }
            return results.build();
        }

        @Override
        public long bytes() {
            return totalBytes + (long) values.length * BYTES_PER_GROUP;
        }
    }
}
