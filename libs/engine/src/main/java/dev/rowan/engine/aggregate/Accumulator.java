package dev.rowan.engine.aggregate;

import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Summary;
import dev.rowan.engine.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** The state of one aggregate for groups numbered from 0. For one thread. */
public interface Accumulator {
    /** Makes room for this many groups; new ones have seen no rows. Callers grow it in large steps. */
    void grow(int groupCount);

    /** Adds each row to its group. The batch's columns are the call's arguments. */
    void add(int[] groups, Batch arguments);

    /** Adds all rows to one group. */
    default void add(int group, Batch arguments) {
        int[] groups = arguments.scratch().ints(arguments.size());
        Arrays.fill(groups, 0, arguments.size(), group);
        add(groups, arguments);
    }

    /** Adds the values that a summary of the only argument describes, or returns false where that is not enough. */
    default boolean add(int group, Summary values) {
        return false;
    }

    /** Adds each partial result to its group. A state whose columns are all null stands for no rows. */
    void merge(int[] groups, Batch states);

    /** The partial results of a range of groups. */
    List<Vector> states(int from, int count, Scratch scratch);

    /** The results of a range of groups. It leaves the state as it was. */
    Vector finish(int from, int count, Scratch scratch);

    /** An estimate of the heap in use, in constant time. */
    long bytes();
}
