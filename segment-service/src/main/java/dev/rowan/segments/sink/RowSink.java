package dev.rowan.segments.sink;

/** Takes the rows of one reader. */
@FunctionalInterface
public interface RowSink {
    /** @param order where the rows came in the input, which decides among rows of equal time */
    void add(long order, RowBatch batch);
}
