package dev.rowan.engine.group;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.DictionaryPage;
import dev.rowan.engine.vector.Positions;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringPool;
import dev.rowan.engine.vector.StringVector;
import java.lang.invoke.VarHandle;
import java.time.Duration;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The strings that queries have grouped by in one column of a table, numbered across its segments. It outlives the
 * query, so each entry of a segment's dictionary is hashed once and not once a query. Any thread may use it.
 */
final class MergedDictionary extends Dictionary {
    /** A smaller dictionary is quicker to learn anew than to translate row by row. */
    private static final int MIN_ENTRIES = 512;

    /** That is, unless it serves so few rows that learning it is most of the work, as in a tiny segment. */
    private static final int FEW_ROWS = 256;
    private static final int ROWS_PER_ENTRY = 8;
    private static final int ENTRY_OVERHEAD = 64;
    private static final long CAPACITY = Runtime.getRuntime().maxMemory() / 10;
    private static final Cache<String, MergedDictionary> OF_COLUMNS = Caffeine.newBuilder()
            .maximumWeight(CAPACITY >> 10)
            .<String, MergedDictionary>weigher((_, merged) -> 1 + (int) (merged.heapBytes >> 10))
            .expireAfterAccess(Duration.ofHours(1))
            .executor(Runnable::run)
            .build();

    private final String column;
    private final StringPool pool = new StringPool();
    /** For each segment's dictionary, the id here of each of its entries, or 0 where it has not been met. */
    private final Map<Dictionary, int[]> translations = new WeakHashMap<>();
    private long translationBytes;
    private long countedBytes;
    private int translationCount;
    private volatile long heapBytes;
    private volatile boolean tooLarge;

    private MergedDictionary(String column) {
        this.column = column;
    }

    static boolean serves(Dictionary source) {
        if (source instanceof MergedDictionary merged) {
            return !merged.tooLarge;
        }
        String column = source.column();
        return column != null && !OF_COLUMNS.get(column, MergedDictionary::new).tooLarge;
    }

    /** Gives one key's vectors the merged dictionary where that pays. For one thread. */
    static final class Translator {
        private @Nullable Dictionary source;
        private @Nullable MergedDictionary merged;
        private int[] translation = new int[0];
        private boolean insists;

        void insist() {
            insists = true;
            source = null;
        }

        StringVector translate(StringVector strings, Scratch scratch) {
            if (!strings.dictionary().equals(source)) {
                source = strings.dictionary();
                // Once a column has begun to be translated, its small dictionaries must be too.
                boolean pays = insists || merged != null || source.size() >= MIN_ENTRIES
                        || (strings.size() < FEW_ROWS && strings.size() < source.size() * ROWS_PER_ENTRY);
                String column = pays ? source.column() : null;
                if (merged == null || !merged.column.equals(column)) {
                    merged = column == null ? null : OF_COLUMNS.get(column, MergedDictionary::new);
                }
                translation = merged == null ? translation : merged.translationOf(source);
            }
            if (merged == null || merged.tooLarge) {
                return strings;
            }
            int size = strings.size();
            int[] sourceIds = strings.ids();
            int[] ids = Positions.pick(translation, sourceIds, size, scratch);
            int unknown = 0;
            for (int row = 0; row < size; row++) {
                unknown |= (ids[row] - 1) & -sourceIds[row];
            }
            if (unknown < 0) {
                merged.learn(strings, translation, ids, scratch);
            }
            // Pairs with the fence in learn: the text of every id that was read is now visible.
            VarHandle.acquireFence();
            return new StringVector(ids, merged, size);
        }
    }

    private synchronized int[] translationOf(Dictionary source) {
        if (translationCount > 2 * translations.size()) {
            // Most of the segments that were counted are gone, as a stream's soon are.
            translationCount = translations.size();
            translationBytes = translations.values().stream().mapToLong(ids -> (long) ids.length * Integer.BYTES).sum();
        }
        return tooLarge ? new int[0] : translations.computeIfAbsent(source, _ -> {
            translationCount++;
            int[] translation = new int[source.size()];
            translationBytes += bytesOf(translation);
            return translation;
        });
    }

    private static long bytesOf(int[] translation) {
        return (long) translation.length * Integer.BYTES + ENTRY_OVERHEAD;
    }

    private void learn(StringVector strings, int[] translation, int[] ids, Scratch scratch) {
        int[] rows = scratch.ints(strings.size());
        int count = 0;
        for (int row = 0; row < strings.size(); row++) {
            rows[count] = row;
            count += ((ids[row] - 1) & -strings.ids()[row]) >>> 31;
        }
        StringVector unknown = strings.gather(rows, count, scratch);
        int[] learnt = scratch.ints(count);
        for (int i = 0; i < count; i++) {
            // Expands and hashes the pages before the lock is taken.
            learnt[i] = unknown.dictionary().hash(unknown.ids()[i]);
        }
        synchronized (this) {
            pool.intern(unknown, learnt, scratch);
            if (translationBytes > 2 * countedBytes) {
                // The translations of segments that have gone, as a stream's soon do, have gone with them.
                countedBytes = translations.values().stream().mapToLong(MergedDictionary::bytesOf).sum();
                translationBytes = countedBytes;
            }
            heapBytes = pool.bytes() + translationBytes;
        }
        VarHandle.releaseFence();
        for (int i = 0; i < count; i++) {
            translation[unknown.ids()[i]] = learnt[i];
            ids[rows[i]] = learnt[i];
        }
        reweigh();
    }

    /** One that would crowd out all others leaves an empty marker, and queries then keep their own strings. */
    private void reweigh() {
        MergedDictionary kept = this;
        if (heapBytes > CAPACITY * 2 / 3) {
            tooLarge = true;
            kept = new MergedDictionary(column);
            kept.tooLarge = true;
        }
        OF_COLUMNS.asMap().replace(column, this, kept);
    }

    @Override
    public int size() {
        return pool.dictionary().size();
    }

    @Override
    public boolean sorted() {
        return false;
    }

    @Override
    public DictionaryPage page(int id) {
        return pool.dictionary().page(id);
    }

    @Override
    public long bytes() {
        return 0;
    }
}
