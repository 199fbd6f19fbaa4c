package dev.rowan.engine.group;

import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.ObjectVector;
import dev.rowan.engine.vector.StringVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Combines the dictionary ids and narrow numbers of a row into one array index, so that most rows of most queries find
 * their group without hashing. The indexes hold only until a dictionary changes or a number leaves its window.
 */
final class DenseKeys {
    private final @Nullable Dictionary[] dictionaries;
    /** Each key's codes stand for null and then for the values from its low on. */
    private final long[] lows;
    private final long[] codeCounts;
    private final CodeCache cache = new CodeCache();
    private long rowsInLayout;

    DenseKeys(int keyCount) {
        dictionaries = new Dictionary[keyCount];
        lows = new long[keyCount];
        codeCounts = new long[keyCount];
    }

    /** Finds the groups, or returns false where the keys span too many codes. */
    boolean lookUp(Batch keys, int[] groups, CodeCache.Resolver resolver) {
        if (!fit(keys)) {
            return false;
        }
        cache.lookUp(codesOf(keys), keys.size(), groups, keys.scratch(), resolver);
        return true;
    }

    private boolean fit(Batch keys) {
        boolean changed = false;
        long codes = 1;
        for (int key = 0; key < lows.length && codes <= CodeCache.MAX_CODES; key++) {
            switch (keys.column(key)) {
                case StringVector strings -> changed |= fitStrings(key, strings.dictionary());
                case LongVector longs -> changed |= fitLongs(key, longs.withBounds());
                case DoubleVector _, ArrayVector _, ObjectVector _ -> codeCounts[key] = Integer.MAX_VALUE;
            }
            codes *= codeCounts[key];
        }
        if (changed) {
            cache.clear();
            rowsInLayout = 0;
        }
        rowsInLayout += keys.size();
        return cache.tryCover(codes, rowsInLayout);
    }

    private boolean fitStrings(int key, Dictionary dictionary) {
        boolean same = dictionary.equals(dictionaries[key]);
        if (same && dictionary.size() <= codeCounts[key]) {
            return false;
        }
        dictionaries[key] = dictionary;
        codeCounts[key] = same ? Math.min(2L * dictionary.size(), Integer.MAX_VALUE) : dictionary.size();
        return true;
    }

    private boolean fitLongs(int key, LongVector longs) {
        long min = longs.min();
        long max = longs.max();
        if (!isNarrow(min, max)) {
            codeCounts[key] = Integer.MAX_VALUE;
            return true;
        }
        if (codeCounts[key] > 0 && codeCounts[key] < Integer.MAX_VALUE) {
            long high = lows[key] + codeCounts[key] - 2;
            if (min >= lows[key] && max <= high) {
                return false;
            }
            long widerMin = Math.min(min, lows[key]);
            long widerMax = Math.max(max, high);
            // Keep what the window held, unless the values have moved far away, as time does.
            if (widerMax - widerMin <= 4 * (max - min) + 64) {
                long slack = (widerMax - widerMin) / 8;
                min = min < lows[key] ? widerMin - slack : widerMin;
                max = max > high ? widerMax + slack : widerMax;
            }
        }
        lows[key] = min;
        codeCounts[key] = max - min + 2;
        return true;
    }

    static boolean isNarrow(long min, long max) {
        return min > Long.MIN_VALUE / 4 && max < Long.MAX_VALUE / 4 && max - min < CodeCache.MAX_CODES;
    }

    private int[] codesOf(Batch keys) {
        if (lows.length == 1 && keys.column(0) instanceof StringVector strings) {
            return strings.ids();
        }
        int[] codes = keys.scratch().ints(keys.size());
        Arrays.fill(codes, 0, keys.size(), 0);
        int stride = 1;
        for (int key = 0; key < lows.length; key++) {
            if (keys.column(key) instanceof StringVector strings) {
                addIds(strings.ids(), keys.size(), stride, codes);
            } else {
                addLongs((LongVector) keys.column(key), (int) lows[key] - 1, stride, codes);
            }
            stride *= (int) codeCounts[key];
        }
        return codes;
    }

    private static void addIds(int[] ids, int size, int stride, int[] codes) {
        for (int row = 0; row < size; row++) {
            codes[row] += ids[row] * stride;
        }
    }

    private static void addLongs(LongVector longs, int origin, int stride, int[] codes) {
        long[] values = longs.values();
        byte[] nulls = longs.nulls();
        int size = longs.size();
        if (nulls != null) {
            for (int row = 0; row < size; row++) {
                codes[row] += (((int) values[row] - origin) & (nulls[row] - 1)) * stride;
            }
        } else if (longs.min() == longs.max()) {
            int code = ((int) longs.min() - origin) * stride;
            for (int row = 0; row < size; row++) {
                codes[row] += code;
            }
        } else {
            for (int row = 0; row < size; row++) {
                codes[row] += ((int) values[row] - origin) * stride;
            }
        }
    }

    long bytes() {
        return cache.bytes();
    }
}
