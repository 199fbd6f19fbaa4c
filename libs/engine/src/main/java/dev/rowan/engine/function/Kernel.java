package dev.rowan.engine.function;

import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;

/** Computes a vector from the vectors of a call's arguments. */
@FunctionalInterface
public interface Kernel {
    Vector apply(Vector[] arguments, int size, Scratch scratch);
}
