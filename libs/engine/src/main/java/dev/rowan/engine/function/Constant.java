package dev.rowan.engine.function;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.ObjectVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Evaluates a literal. The rows are written once and shared by all batches. */
public final class Constant implements Evaluator {
    private final Expr.Literal literal;
    private @Nullable Vector rows;

    public Constant(Expr.Literal literal) {
        this.literal = literal;
    }

    @Override
    public Vector evaluate(Batch batch) {
        int size = batch.size();
        if (rows == null || rows.size() < size) {
            rows = fill(rows == null ? size : Math.max(size, 2 * rows.size()));
        }
        return switch (rows) {
            case LongVector longs -> new LongVector(longs.values(), longs.nulls(), size, longs.min(), longs.max());
            case DoubleVector doubles -> new DoubleVector(doubles.values(), doubles.nulls(), size);
            case StringVector strings -> new StringVector(strings.ids(), strings.dictionary(), size);
            case ObjectVector objects -> new ObjectVector(objects.values(), size);
            case ArrayVector arrays -> arrays.size() == size ? arrays : arrays.slice(0, size, batch.scratch());
        };
    }

    private Vector fill(int size) {
        if (literal.value() instanceof Long value && literal.type().equals(DataType.LONG)) {
            long[] values = new long[size];
            Arrays.fill(values, value);
            return new LongVector(values, null, size, value, value);
        }
        if (literal.equals(Expr.nullOf(DataType.LONG))) {
            byte[] nulls = new byte[size];
            Arrays.fill(nulls, (byte) 1);
            return new LongVector(new long[size], nulls, size, 0, 0);
        }
        return rows == null || rows.size() == 0
                ? Vector.repeat(literal.type(), literal.value(), size, Scratch.HEAP)
                : rows.gather(new int[size], size, Scratch.HEAP);
    }
}
