package dev.rowan.engine.operator.rows;

import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.HeapDictionary;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Nulls;
import dev.rowan.engine.vector.ObjectVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import dev.rowan.engine.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.ObjIntConsumer;

/** Ways of rearranging vectors and batches that several operators share. */
public final class Rows {
    /** Stands for a row of nulls among the positions given to {@link #gatherOrNull}. */
    public static final int NONE = -1;

    private Rows() {}

    /** The positions from {@code from} on. */
    public static int[] sequence(int from, int count, Scratch scratch) {
        int[] positions = scratch.ints(count);
        for (int i = 0; i < count; i++) {
            positions[i] = from + i;
        }
        return positions;
    }

    /** The first position of a range at which a test holds that then holds for all the rest, or the range's end. */
    public static int firstWhere(int from, int to, IntPredicate test) {
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (test.test(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    public static LongVector constant(long value, int count, Scratch scratch) {
        long[] values = scratch.longs(count);
        Arrays.fill(values, 0, count, value);
        return new LongVector(values, null, count, value, value);
    }

    public static Batch nulls(List<DataType> types, int count, Scratch scratch) {
        return Batch.lazy(
                types.size(), count, scratch, column -> Vector.repeat(types.get(column), null, count, scratch));
    }

    /** The columns of one batch and then those of another with as many rows. */
    public static Batch beside(Batch left, Batch right, Scratch scratch) {
        int split = left.width();
        return new Batch(split + right.width(), left.size(), scratch) {
            @Override
            protected Vector load(int column) {
                return column < split ? left.column(column) : right.column(column - split);
            }
        };
    }

    /** Writes {@link #NONE} at each row where the vector is null. */
    public static void markNulls(Vector values, int[] marks, Scratch scratch) {
        byte[] nulls = Nulls.of(values, scratch);
        for (int row = 0; nulls != null && row < values.size(); row++) {
            marks[row] |= -nulls[row];
        }
    }

    public static Vector gatherOrNull(Vector source, DataType type, int[] rows, int count, Scratch scratch) {
        if (source.size() == 0) {
            return Vector.repeat(type, null, count, scratch);
        }
        int[] present = scratch.ints(count);
        byte[] absent = scratch.bytes(count);
        int anyAbsent = 0;
        for (int i = 0; i < count; i++) {
            present[i] = Math.max(rows[i], 0);
            absent[i] = (byte) (rows[i] >>> 31);
            anyAbsent |= rows[i];
        }
        if (anyAbsent >= 0) {
            return source.gather(rows, count, scratch);
        }
        // Each vector that is changed below has just been gathered, so nobody else holds it.
        return switch (source) {
            case LongVector longs -> {
                LongVector all = longs.gather(present, count, scratch);
                byte[] nulls = Nulls.union(all.nulls(), absent, count, scratch);
                yield new LongVector(all.values(), nulls, count, all.min(), all.max());
            }
            case DoubleVector doubles -> {
                DoubleVector all = doubles.gather(present, count, scratch);
                yield new DoubleVector(all.values(), Nulls.union(all.nulls(), absent, count, scratch), count);
            }
            case StringVector strings -> {
                StringVector all = strings.gather(present, count, scratch);
                for (int i = 0; i < count; i++) {
                    all.ids()[i] = rows[i] == NONE ? Dictionary.NULL_ID : all.ids()[i];
                }
                yield all;
            }
            case ObjectVector objects -> {
                ObjectVector all = objects.gather(present, count, scratch);
                for (int i = 0; i < count; i++) {
                    all.values()[i] = rows[i] == NONE ? null : all.values()[i];
                }
                yield all;
            }
            case ArrayVector lists -> gatherListsOrNull(lists, rows, count, scratch);
        };
    }

    private static ArrayVector gatherListsOrNull(ArrayVector lists, int[] rows, int count, Scratch scratch) {
        int[] present = scratch.ints(count);
        int[] offsets = scratch.ints(count + 1);
        byte[] nulls = scratch.bytes(count);
        int presentCount = 0;
        offsets[0] = 0;
        for (int i = 0; i < count; i++) {
            boolean isNull = rows[i] == NONE || lists.isNull(rows[i]);
            nulls[i] = (byte) (isNull ? 1 : 0);
            offsets[i + 1] = offsets[i] + (isNull ? 0 : lists.length(rows[i]));
            if (!isNull) {
                present[presentCount++] = rows[i];
            }
        }
        return new ArrayVector(offsets, lists.gather(present, presentCount, scratch).elements(), nulls, count);
    }

    /** A heap vector with the same values and its own text, so that keeping it keeps no dictionary alive. */
    public static Vector detach(Vector heapVector) {
        if (heapVector instanceof ArrayVector lists) {
            return new ArrayVector(lists.offsets(), detach(lists.elements()), lists.nulls(), lists.size());
        }
        if (!(heapVector instanceof StringVector strings)) {
            return heapVector;
        }
        HeapDictionary dictionary = new HeapDictionary();
        int[] ids = new int[strings.size()];
        for (int row = 0; row < ids.length; row++) {
            ids[row] = dictionary.add(strings.dictionary(), strings.ids()[row]);
        }
        return new StringVector(ids, dictionary, ids.length);
    }

    /** The values of expressions for a heap batch of any size, on the heap. */
    public static Batch evaluate(List<Expr> expressions, Batch rows, Execution execution) {
        List<Vector> columns = new ArrayList<>(expressions.size());
        for (Expr expression : expressions) {
            columns.add(evaluate(expression, rows, execution));
        }
        return Batch.of(columns, rows.size(), Scratch.HEAP);
    }

    public static Vector evaluate(Expr expression, Batch rows, Execution execution) {
        if (expression instanceof Expr.Column column) {
            return rows.column(column.index());
        }
        Evaluator evaluator = Functions.evaluator(expression);
        VectorBuilder values = VectorBuilder.of(expression.type(), rows.size());
        forEachPiece(rows, execution, (piece, _) -> values.addRange(evaluator.evaluate(piece), 0, piece.size()));
        return values.build();
    }

    /** Gives a heap batch of any size in pieces of the usual size, each with the position of its first row. */
    public static void forEachPiece(Batch rows, Execution execution, ObjIntConsumer<Batch> action) {
        Scratch scratch = new Scratch();
        for (int from = 0; from < rows.size(); from += Batch.MAX_ROWS) {
            execution.checkpoint();
            scratch.reset();
            action.accept(rows.slice(from, Math.min(Batch.MAX_ROWS, rows.size() - from), scratch), from);
        }
    }
}
