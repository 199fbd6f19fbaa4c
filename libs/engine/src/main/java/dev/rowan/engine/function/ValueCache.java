package dev.rowan.engine.function;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Remembers a code for each entry of a dictionary that has been asked about, and has the others worked out. */
public abstract class ValueCache {
    /** A larger dictionary gets no table. */
    public static final int MAX_ENTRIES = 1 << 22;
    /** Results that take more than this are forgotten, and worked out again when they are asked for. */
    static final long MAX_RESULT_BYTES = 16 << 20;

    /** After this many rows, and a sixteenth of the entries, a table that has saved almost nothing is set aside. */
    private static final int TRIAL_ROWS = 4096;
    /** Once this share of a large dictionary has been asked for, more of it probably will be. */
    private static final int SWEEP_AFTER_SHARE = 64;
    private static final int SWEEP_ENTRIES = 1024;
    private static final int MAX_SLOW_SWEEPS = 4;
    private static final int UNKNOWN = 0;
    private static final int PENDING = -1;
    private static final int[] NO_CODES = {};

    private final Scratch sweepScratch = new Scratch();
    private @Nullable Dictionary dictionary;
    private int[] codes = NO_CODES;
    private long rowsSeen;
    private long lookedUp;
    private long learned;
    /** Where the sweep through the dictionary goes on. */
    private int swept;
    private int slowSweeps;

    /** The heap that the remembered results take. */
    protected abstract long resultBytes();

    /** The results that the codes stood for are no longer needed. */
    protected abstract void forget();

    /** Gives each row of a batch of distinct strings a positive code. */
    protected abstract void compute(Batch values, int[] results);

    static Batch batchOf(StringVector strings, Scratch scratch) {
        return Batch.of(List.of(strings), strings.size(), scratch);
    }

    /** The code of each row, or null where working on the rows themselves is cheaper. */
    protected final int @Nullable [] codesOf(StringVector strings, Scratch scratch) {
        int size = strings.size();
        int[] ids = strings.ids();
        if (!strings.dictionary().equals(dictionary) || resultBytes() > MAX_RESULT_BYTES) {
            dictionary = strings.dictionary();
            codes = NO_CODES;
            rowsSeen = 0;
            lookedUp = 0;
            learned = 0;
            swept = 0;
            forget();
        }
        int entries = strings.dictionary().size();
        if (entries > MAX_ENTRIES) {
            return null;
        }
        if (codes.length < entries) {
            // Consecutive ids are a walk through the dictionary, in which nothing repeats.
            if (RangeKernels.areConsecutive(ids, size)) {
                return null;
            }
            rowsSeen += size;
            if (!Dictionary.repaysTable(entries, rowsSeen)) {
                return null;
            }
            codes = Arrays.copyOf(codes, Math.max(entries, codes.length + codes.length / 2));
        }
        if (seemsDistinct(entries)) {
            rowsSeen += size;
            return null;
        }
        lookedUp += size;
        int[] results = scratch.ints(size);
        if (!lookUp(codes, ids, size, results)) {
            learn(strings, scratch);
            lookUp(codes, ids, size, results);
        }
        return results;
    }

    /** More rows than entries prove that values repeat after all. */
    private boolean seemsDistinct(int entries) {
        return lookedUp >= Math.max(TRIAL_ROWS, entries / 16)
                && lookedUp - learned < lookedUp / 256
                && rowsSeen + lookedUp <= entries + entries / 4;
    }

    private static boolean lookUp(int[] codes, int[] ids, int size, int[] results) {
        int unknown = 0;
        for (int row = 0; row < size; row++) {
            int code = codes[ids[row]];
            results[row] = code;
            unknown |= code - 1;
        }
        return unknown >= 0;
    }

    private void learn(StringVector strings, Scratch scratch) {
        int[] missing = scratch.ints(strings.size());
        int count = 0;
        for (int row = 0; row < strings.size(); row++) {
            int id = strings.ids()[row];
            if (codes[id] == UNKNOWN) {
                codes[id] = PENDING;
                missing[count++] = id;
            }
        }
        for (int i = 0; i < count; i++) {
            codes[missing[i]] = UNKNOWN;
        }
        learned += count;
        Dictionary source = strings.dictionary();
        long start = System.nanoTime();
        remember(new StringVector(missing, source, count), scratch);
        if (source.size() > Dictionary.CACHED_ENTRIES && source.sorted() && swept < source.size()
                && learned > source.size() / SWEEP_AFTER_SHARE) {
            sweep(source, count, System.nanoTime() - start);
        }
    }

    /**
     * Works out entries in the dictionary's order, which costs no cache misses, for twice as long as the rows' own
     * entries took. It ends for good where that is not much quicker, as when the function itself is slow.
     */
    private void sweep(Dictionary source, int scatteredCount, long scatteredNanos) {
        int[] missing = new int[SWEEP_ENTRIES];
        long start = System.nanoTime();
        long done = 0;
        try {
            while (swept < source.size() && System.nanoTime() - start < 2 * scatteredNanos) {
                int count = 0;
                for (; count < missing.length && swept < source.size(); swept++) {
                    missing[count] = swept;
                    count += codes[swept] == UNKNOWN ? 1 : 0;
                }
                sweepScratch.reset();
                remember(new StringVector(missing, source, count), sweepScratch);
                done += count;
            }
            slowSweeps = done < 3L * scatteredCount ? slowSweeps + 1 : 0;
        } catch (RowanException _) {
            // The function fails on an entry that perhaps no row has.
            slowSweeps = MAX_SLOW_SWEEPS;
        }
        if (slowSweeps >= MAX_SLOW_SWEEPS || resultBytes() > MAX_RESULT_BYTES / 2) {
            swept = source.size();
        }
    }

    private void remember(StringVector entries, Scratch scratch) {
        int[] results = scratch.ints(entries.size());
        compute(batchOf(entries, scratch), results);
        for (int i = 0; i < entries.size(); i++) {
            codes[entries.ids()[i]] = results[i];
        }
    }
}
