package dev.rowan.metadata.catalog;

import dev.rowan.contracts.catalog.ChangeKind;
import dev.rowan.contracts.catalog.TableFile;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Interval;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One file's part in a range of a table's versions. Narrowing or restoring a file begins another entry for it, so an
 * entry changes only once, when it ends, and every past version stays readable.
 *
 * @param removedBy the kind of the change that ended it; null while it is live
 */
public record Entry(String table, TableFile file, long added, long removed, @Nullable ChangeKind removedBy) {
    static final long NOT_REMOVED = Long.MAX_VALUE;

    public SegmentRef segment() {
        return file.segment();
    }

    /** That of its segment. */
    public String id() {
        return file.segment().id();
    }

    public Interval chunk() {
        return file.segment().chunk();
    }

    public boolean live() {
        return removed == NOT_REMOVED;
    }

    /** Condensed. */
    public static List<Interval> chunksOf(Collection<Entry> entries) {
        return Interval.condense(entries.stream().map(Entry::chunk).toList());
    }

    boolean in(long version) {
        return added <= version && version < removed;
    }
}
