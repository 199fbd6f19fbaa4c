package dev.rowan.engine.function.operator;

import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.Nulls;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;

/** The common operations on doubles. Each has a loop of its own, so that the JIT vectorizes it. */
final class DoubleArithmetic {
    private DoubleArithmetic() {}

    static Vector add(Vector[] inputs, int size, Scratch scratch) {
        double[] left = values(inputs[0]);
        double[] right = values(inputs[1]);
        double[] results = scratch.doubles(size);
        for (int row = 0; row < size; row++) {
            results[row] = left[row] + right[row];
        }
        return result(results, inputs, scratch);
    }

    static Vector subtract(Vector[] inputs, int size, Scratch scratch) {
        double[] left = values(inputs[0]);
        double[] right = values(inputs[1]);
        double[] results = scratch.doubles(size);
        for (int row = 0; row < size; row++) {
            results[row] = left[row] - right[row];
        }
        return result(results, inputs, scratch);
    }

    static Vector multiply(Vector[] inputs, int size, Scratch scratch) {
        double[] left = values(inputs[0]);
        double[] right = values(inputs[1]);
        double[] results = scratch.doubles(size);
        for (int row = 0; row < size; row++) {
            results[row] = left[row] * right[row];
        }
        return result(results, inputs, scratch);
    }

    static Vector divide(Vector[] inputs, int size, Scratch scratch) {
        double[] left = values(inputs[0]);
        double[] right = values(inputs[1]);
        double[] results = scratch.doubles(size);
        for (int row = 0; row < size; row++) {
            results[row] = left[row] / right[row];
        }
        return result(results, inputs, scratch);
    }

    static Vector negate(Vector[] inputs, int size, Scratch scratch) {
        double[] values = values(inputs[0]);
        double[] results = scratch.doubles(size);
        for (int row = 0; row < size; row++) {
            results[row] = -values[row];
        }
        return result(results, inputs, scratch);
    }

    static Vector abs(Vector[] inputs, int size, Scratch scratch) {
        double[] values = values(inputs[0]);
        double[] results = scratch.doubles(size);
        for (int row = 0; row < size; row++) {
            results[row] = Math.abs(values[row]);
        }
        return result(results, inputs, scratch);
    }

    static Vector squareRoot(Vector[] inputs, int size, Scratch scratch) {
        double[] values = values(inputs[0]);
        double[] results = scratch.doubles(size);
        for (int row = 0; row < size; row++) {
            results[row] = Math.sqrt(values[row]);
        }
        return result(results, inputs, scratch);
    }

    static Vector floor(Vector[] inputs, int size, Scratch scratch) {
        double[] values = values(inputs[0]);
        double[] results = scratch.doubles(size);
        for (int row = 0; row < size; row++) {
            results[row] = Math.floor(values[row]);
        }
        return result(results, inputs, scratch);
    }

    static Vector ceiling(Vector[] inputs, int size, Scratch scratch) {
        double[] values = values(inputs[0]);
        double[] results = scratch.doubles(size);
        for (int row = 0; row < size; row++) {
            results[row] = Math.ceil(values[row]);
        }
        return result(results, inputs, scratch);
    }

    private static double[] values(Vector input) {
        return ((DoubleVector) input).values();
    }

    private static Vector result(double[] results, Vector[] inputs, Scratch scratch) {
        DoubleVector first = (DoubleVector) inputs[0];
        byte[] otherNulls = inputs.length == 1 ? null : ((DoubleVector) inputs[1]).nulls();
        return new DoubleVector(results, Nulls.union(first.nulls(), otherNulls, first.size(), scratch), first.size());
    }
}
