package dev.rowan.engine.aggregate;

import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.DictionaryPage;
import dev.rowan.engine.vector.StringVector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts the strings of a stored column into partitions of neighbours. A partition is then one stretch of each segment's
 * dictionary, so rows carry only their ids, and each page is read by one partition alone.
 */
final class TextRanges {
    private static final int SAMPLES_PER_PARTITION = 8;

    /** The least string of each partition but the first. */
    private final byte[][] starts = new byte[Partitioner.PARTITIONS - 1][];

    /** The dictionaries are sorted, and together hold at least one string. */
    TextRanges(List<Dictionary> dictionaries) {
        long entries = dictionaries.stream().mapToLong(dictionary -> dictionary.size() - 1L).sum();
        byte[][] samples = new byte[Partitioner.PARTITIONS * SAMPLES_PER_PARTITION][];
        long before = 0;
        for (int sample = 0, at = 0; sample < samples.length; sample++) {
            long entry = entries * sample / samples.length;
            while (entry - before >= dictionaries.get(at).size() - 1) {
                before += dictionaries.get(at++).size() - 1;
            }
            int id = (int) (entry - before) + 1;
            DictionaryPage page = dictionaries.get(at).page(id);
            samples[sample] = Arrays.copyOfRange(page.bytes(), page.start(id), page.end(id));
        }
        Arrays.sort(samples, Arrays::compareUnsigned);
        Arrays.setAll(starts, partition -> samples[(partition + 1) * SAMPLES_PER_PARTITION]);
    }

    /** Finds each row's partition, remembering where the last dictionary is cut. For one thread. */
    final class Finder {
        private @Nullable Dictionary dictionary;
        private byte[] partitionOfId = new byte[0];

        void find(StringVector strings, byte[] partitions, int offset) {
            Dictionary source = strings.dictionary();
            int[] ids = strings.ids();
            if (!source.sorted()) {
                for (int row = 0; row < strings.size(); row++) {
                    partitions[offset + row] = ids[row] == Dictionary.NULL_ID ? 0 : search(source, ids[row]);
                }
                return;
            }
            if (!source.equals(dictionary)) {
                cut(source);
            }
            for (int row = 0; row < strings.size(); row++) {
                partitions[offset + row] = partitionOfId[ids[row]];
            }
        }

        private void cut(Dictionary source) {
            dictionary = source;
            if (partitionOfId.length < source.size()) {
                partitionOfId = new byte[source.size()];
            }
            int from = 0;
            for (int partition = 0; partition < starts.length; partition++) {
                int found = source.search(starts[partition]);
                int to = found < 0 ? -found - 1 : found;
                Arrays.fill(partitionOfId, from, to, (byte) partition);
                from = to;
            }
            Arrays.fill(partitionOfId, from, source.size(), (byte) starts.length);
        }
    }

    /** The number of partitions after the first that start at or before the entry. */
    private byte search(Dictionary source, int id) {
        int low = 0;
        for (int high = starts.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (source.compare(id, starts[middle], 0, starts[middle].length) >= 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return (byte) low;
    }
}
