package dev.rowan.engine.aggregate.sketch;

import dev.rowan.engine.aggregate.Accumulator;
import dev.rowan.engine.function.array.Elements;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.ObjectVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps a sketch for each group that has had a value. Partial and final results are both serialized sketches. */
abstract class SketchAccumulator<S extends SketchState> implements Accumulator {
    private final Supplier<S> newState;
    private final int inputCount;
    private final List<@Nullable S> states = new ArrayList<>();
    private long stateBytes;

    /** @param inputCount how many leading arguments are values; settings follow them */
    SketchAccumulator(int inputCount, Supplier<S> newState) {
        this.inputCount = inputCount;
        this.newState = newState;
    }

    /** Adds raw values, none of which is a list. */
    abstract void addValues(int[] groups, Vector values, int input, Scratch scratch);

    @Override
    public final void grow(int groupCount) {
        states.addAll(Collections.nCopies(Math.max(0, groupCount - states.size()), null));
    }

    @Override
    public void add(int[] groups, Batch arguments) {
        for (int input = 0; input < inputCount; input++) {
            Vector values = arguments.column(input);
            int[] valueGroups = groups;
            while (values instanceof ArrayVector lists) {
                valueGroups = Elements.repeat(valueGroups, lists, arguments.scratch());
                values = lists.elements();
            }
            if (values instanceof ObjectVector sketches) {
                mergeSketches(valueGroups, sketches);
            } else {
                addValues(valueGroups, values, input, arguments.scratch());
            }
        }
    }

    @Override
    public final void merge(int[] groups, Batch partials) {
        mergeSketches(groups, (ObjectVector) partials.column(0));
    }

    private void mergeSketches(int[] groups, ObjectVector sketches) {
        for (int row = 0; row < sketches.size(); row++) {
            if (sketches.values()[row] instanceof byte[] sketch) {
                S state = state(groups[row]);
                long before = state.bytes();
                state.merge(sketch);
                stateBytes += state.bytes() - before;
            }
        }
    }

    final S state(int group) {
        S state = states.get(group);
        if (state == null) {
            state = newState.get();
            states.set(group, state);
            stateBytes += state.bytes();
        }
        return state;
    }

    final void noteGrowth(long bytes) {
        stateBytes += bytes;
    }

    @Override
    public final List<Vector> states(int from, int count, Scratch scratch) {
        return List.of(serialize(from, count, SketchState::partial, null));
    }

    @Override
    public final Vector finish(int from, int count, Scratch scratch) {
        return serialize(from, count, SketchState::serialize, newState.get().serialize());
    }

    private ObjectVector serialize(int from, int count, Function<S, byte[]> writer, byte @Nullable [] empty) {
        @Nullable Object[] sketches = new Object[count];
        for (int i = 0; i < count; i++) {
            S state = states.get(from + i);
            sketches[i] = state == null ? empty : writer.apply(state);
        }
        return new ObjectVector(sketches, count);
    }

    @Override
    public final long bytes() {
        return stateBytes + (long) states.size() * Long.BYTES;
    }
}
