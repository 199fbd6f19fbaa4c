package dev.rowan.engine.vector;

/** Says whether a reader would treat all longs of a range the same, as it does the times of one bucket. */
@FunctionalInterface
public interface Alike {
    boolean test(long min, long max);
}
