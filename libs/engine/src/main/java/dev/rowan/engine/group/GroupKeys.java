package dev.rowan.engine.group;

import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;

/** Turns rows of keys into dense group ids, and group ids back into keys. */
public interface GroupKeys {
    /** Writes each row's group. */
    void add(Batch keys, int[] groups);

    int size();

    /** One key of a range of groups. */
    Vector key(int key, int from, int count, Scratch scratch);

    long bytes();

    /** Whether the last batch that was added had to be hashed row by row. */
    boolean hashedLastBatch();

    /** Whether its one key is a number that it finds by position, however many groups there are. */
    default boolean indexesNumbers() {
        return false;
    }
}
