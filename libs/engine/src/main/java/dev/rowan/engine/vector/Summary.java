package dev.rowan.engine.vector;

/**
 * What is known of a numeric column in a batch without decoding it. All numbers are whole, and are to be divided by
 * {@code divisor} in a floating-point column.
 *
 * @param count how many values are not null; where there are none, the other numbers mean nothing
 */
public record Summary(int count, long sum, long min, long max, double divisor) {}
