package dev.rowan.engine.group;

import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.Positions;
import dev.rowan.engine.vector.Scratch;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/** Remembers a number, -1 or more, for each of a range of small codes. Forgetting costs only as much as was learnt. */
final class CodeCache {
    static final int MAX_CODES = 1 << 22;

    private static final int BIAS = 2;

    private int[] entries = new int[0];
    private final IntArrayList known = new IntArrayList(0);

    /** Answers the rows at the given positions, in order. */
    @FunctionalInterface
    interface Resolver {
        void resolve(int[] positions, int count, int[] answers);
    }

    /** Makes room for this many codes, unless the rows that they have served are too few to pay for it. */
    boolean tryCover(long codes, long rows) {
        if (codes > entries.length) {
            if (codes > MAX_CODES || !Dictionary.repaysTable(codes, rows)) {
                return false;
            }
            entries = Arrays.copyOf(entries, (int) (codes + codes / 4));
        }
        return true;
    }

    void clear() {
        if (known.size() > entries.length / 16) {
            Arrays.fill(entries, 0);
        } else {
            for (int i = 0; i < known.size(); i++) {
                entries[known.getInt(i)] = 0;
            }
        }
        known.clear();
    }

    void lookUp(int[] codes, int size, int[] results, Scratch scratch, Resolver resolver) {
        if (!read(entries, codes, size, results)) {
            learn(codes, size, results, scratch, resolver);
        }
    }

    /** Returns whether every code was known. */
    private static boolean read(int[] entries, int[] codes, int size, int[] results) {
        int unknown = 0;
        for (int row = 0; row < size; row++) {
            int entry = entries[codes[row]];
            results[row] = entry - BIAS;
            unknown |= entry - 1;
        }
        return unknown >= 0;
    }

    private void learn(int[] codes, int size, int[] results, Scratch scratch, Resolver resolver) {
        int[] positions = scratch.ints(size + Selector.SLACK);
        int unknown = Positions.below(results, -1, size, positions);
        int[] firsts = scratch.ints(unknown);
        int distinct = 0;
        for (int i = 0; i < unknown; i++) {
            int code = codes[positions[i]];
            if (entries[code] == 0) {
                entries[code] = 1;
                known.add(code);
                firsts[distinct++] = positions[i];
            }
        }
        int[] answers = scratch.ints(distinct);
        resolver.resolve(firsts, distinct, answers);
        for (int i = 0; i < distinct; i++) {
            entries[codes[firsts[i]]] = answers[i] + BIAS;
        }
        for (int i = 0; i < unknown; i++) {
            results[positions[i]] = entries[codes[positions[i]]] - BIAS;
        }
    }

    long bytes() {
        return (long) (entries.length + known.elements().length) * Integer.BYTES;
    }
}
