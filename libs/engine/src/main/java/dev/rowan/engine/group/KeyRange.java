package dev.rowan.engine.group;

import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.LongVector;
import org.jspecify.annotations.Nullable;

/** Follows the values of a table's one whole-number key, and says when to index them by position or by hash. */
final class KeyRange {
    /** Fewer groups are found as quickly through {@link DenseKeys}, whose window can also follow a time. */
    private static final int MIN_GROUPS = 4096;

    private long least = Long.MAX_VALUE;
    private long greatest = Long.MIN_VALUE;
    private long rows;
    private boolean wide;

    /** An empty index that is to replace this one before the values are added, or null if it will do. */
    @Nullable KeyIndex indexFor(LongVector values, KeyIndex index) {
        if (wide || values.size() == 0) {
            return null;
        }
        LongVector bounded = values.withBounds();
        least = Math.min(least, bounded.min());
        greatest = Math.max(greatest, bounded.max());
        rows += values.size();
        wide = !DenseKeys.isNarrow(least, greatest);
        if (wide) {
            return index instanceof IdIndex ? new HashIndex(1, index.size) : null;
        }
        int span = (int) (greatest - least + 1);
        boolean replaces = index instanceof IdIndex byId
                ? least < byId.origin()
                : index.size > MIN_GROUPS && Dictionary.repaysTable(span, rows);
        return replaces ? new IdIndex(index.size, least - span / 8, span + span / 8) : null;
    }
}
