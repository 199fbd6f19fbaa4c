package dev.rowan.engine.function.array;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.Flags;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.function.BiFunction;

/** The functions that look for the elements of a list that meet a condition. */
final class Search extends ApplyFunction {
    enum Answer {
        /** The matching elements, or null where there are none. */
        MATCHES,
        /** Whether any element matches; false for a null list. */
        ANY,
        /** Whether any element matches; null for a null list. */
        ANY_OR_NULL,
        /** Whether all elements match; false for a null list. */
        ALL,
        /** The position of the first match, from 0, or null. */
        FIRST_OFFSET
    }

    private final Answer answer;

    Search(Answer answer) {
        super(1, false);
        this.answer = answer;
    }

    @Override
    Expr bindBody(Expr body) {
        return Functions.condition(body);
    }

    @Override
    DataType resultType(DataType body, DataType firstList) {
        return answer == Answer.MATCHES ? DataType.arrayOf(firstList.elementOrSelf()) : DataType.LONG;
    }

    @Override
    BiFunction<Combinations, Scratch, Vector> compileBody(Expr body, ExprCompiler compiler) {
        Selector condition = compiler.selector(body);
        return (elements, scratch) -> {
            ArrayVector lists = elements.shape();
            int[] matches = scratch.ints(elements.count() + Selector.SLACK);
            int count = condition.select(elements.batch(), matches);
            return switch (answer) {
                case MATCHES -> Elements.emptyAsNull(Elements.keep(lists, matches, count, scratch), scratch);
                case ANY, ANY_OR_NULL -> {
                    int rows = Elements.toDistinctRows(matches, count, elements.rows());
                    yield Flags.at(matches, rows, answer == Answer.ANY ? null : lists.nulls(), lists.size(), scratch);
                }
                case ALL -> all(lists, Elements.countsBefore(lists, matches, count, scratch), scratch);
                case FIRST_OFFSET -> firstOffsets(lists, matches, Elements.countsBefore(lists, matches, count, scratch),
                        scratch);
            };
        };
    }

    private static LongVector all(ArrayVector lists, int[] before, Scratch scratch) {
        long[] flags = scratch.longs(lists.size());
        for (int row = 0; row < lists.size(); row++) {
            flags[row] = !lists.isNull(row) && before[row + 1] - before[row] == lists.length(row) ? 1 : 0;
        }
        return Flags.of(flags, null, lists.size());
    }

    private static LongVector firstOffsets(ArrayVector lists, int[] matches, int[] before, Scratch scratch) {
        long[] offsets = scratch.longs(lists.size());
        byte[] nulls = scratch.bytes(lists.size());
        for (int row = 0; row < lists.size(); row++) {
            boolean found = before[row + 1] > before[row];
            offsets[row] = found ? matches[before[row]] - lists.offsets()[row] : 0;
            nulls[row] = (byte) (found ? 0 : 1);
        }
        return new LongVector(offsets, nulls, lists.size(), 0, Integer.MAX_VALUE);
    }
}
