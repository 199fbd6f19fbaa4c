package dev.rowan.metadata.catalog;

import dev.rowan.engine.time.Interval;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** What the rules may ask of the catalog as it is before a commit. Asking changes nothing. */
interface Facts {
    Version newest(String table);

    long keptFrom(String table);

    /** The live entries whose chunks overlap the condensed intervals. */
    List<Entry> liveWithin(String table, List<Interval> intervals);

    /** The newest entry, live or not, of each of these files that the table has or had. */
    Map<String, Entry> newestEntries(String table, Collection<String> ids);

    /** The entries that began or ended after a revision. */
    List<Entry> changedSince(String table, long revision);

    /** The live states of these segments, in any view. */
    List<Entry> statesOf(Collection<String> ids);

    /** Those of the storage keys that garbage collection has taken. */
    List<String> condemned(Collection<String> keys);

    <T> T document(String id, Class<T> type);

    /** The leases on the table that have their snapshot. */
    List<Grant> leases(String table);
}
