package dev.rowan.engine.operator.sort;

import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.DictionaryPage;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.ObjectVector;
import dev.rowan.engine.vector.OrderedDoubles;
import dev.rowan.engine.vector.SortedEntries;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns the values of one key into numbers that are in the same order. None of the rows may be null. */
sealed interface SortCodes {
    /** Writes the code of the row at each position of a range of {@code order}. Only text has an offset. */
    void write(int[] order, int from, int to, int offset, long[] codes);

    /** The codes of a vector, or null where its values can only be compared. */
    static @Nullable SortCodes of(Vector vector) {
        return switch (vector) {
            case LongVector longs -> new Longs(longs.values());
            case DoubleVector doubles -> new Doubles(doubles.values());
            case StringVector strings when strings.dictionary().sorted() -> new Ranks(strings.ids());
            case StringVector strings when strings.dictionary().size() <= strings.size() / 2 ->
                new Ranks(SortedEntries.of(strings).ranks());
            case StringVector strings -> new Text(strings.ids(), strings.dictionary());
            case ArrayVector _, ObjectVector _ -> null;
        };
    }

    record Longs(long[] values) implements SortCodes {
        @Override
        public void write(int[] order, int from, int to, int offset, long[] codes) {
            for (int i = from; i < to; i++) {
                codes[i] = values[order[i]];
            }
        }
    }

    record Doubles(double[] values) implements SortCodes {
        @Override
        public void write(int[] order, int from, int to, int offset, long[] codes) {
            for (int i = from; i < to; i++) {
                codes[i] = OrderedDoubles.encode(values[order[i]]);
            }
        }
    }

    /** Each row's place among the distinct strings. */
    record Ranks(int[] ranks) implements SortCodes {
        @Override
        public void write(int[] order, int from, int to, int offset, long[] codes) {
            for (int i = from; i < to; i++) {
                codes[i] = ranks[order[i]];
            }
        }
    }

    /** A few bytes of each string from the offset on, and then how many it has left, if no more than those. */
    record Text(int[] ids, Dictionary dictionary) implements SortCodes {
        static final int BYTES = 5;
        private static final int LENGTH_BITS = 3;

        @Override
        public void write(int[] order, int from, int to, int offset, long[] codes) {
            for (int i = from; i < to; i++) {
                int id = ids[order[i]];
                DictionaryPage page = dictionary.page(id);
                int start = page.start(id) + offset;
                int left = page.end(id) - start;
                long code = 0;
                for (int at = 0; at < BYTES; at++) {
                    code = code << Byte.SIZE | (at < left ? Byte.toUnsignedInt(page.bytes()[start + at]) : 0);
                }
                codes[i] = code << LENGTH_BITS | Math.min(left, BYTES + 1);
            }
        }

        int length(int row) {
            return dictionary.page(ids[row]).length(ids[row]);
        }

        /** The length of the prefix that the rows share, which is known to be at least {@code offset}. */
        int sharedLength(int[] order, int from, int to, int offset) {
            int firstId = ids[order[from]];
            DictionaryPage first = dictionary.page(firstId);
            int start = first.start(firstId);
            int shared = first.length(firstId);
            for (int i = from + 1; i < to && shared > offset; i++) {
                int id = ids[order[i]];
                if (id != firstId) {
                    DictionaryPage page = dictionary.page(id);
                    int differs = Arrays.mismatch(
                            first.bytes(), start + offset, start + shared,
                            page.bytes(), page.start(id) + offset, page.end(id));
                    shared = differs < 0 ? shared : offset + differs;
                }
            }
            return shared;
        }
    }
}
