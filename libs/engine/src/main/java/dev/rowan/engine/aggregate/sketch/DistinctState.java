package dev.rowan.engine.aggregate.sketch;

/** A sketch that counts distinct values by their hashes. */
interface DistinctState extends SketchState {
    /** Adds a value by the key that {@link ValueKeys} gave it, and returns how many bytes the state grew by. */
    long add(long key);
}
