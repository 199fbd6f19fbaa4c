package dev.rowan.metadata.catalog;

import static java.util.Objects.requireNonNull;

import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Interval;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides whether a change may apply to a table, and what it does to the segments there. It touches nothing. */
final class CommitRules {
    /** A live segment, with the version that brought its rows. */
    record Live(SegmentRef segment, long originVersion, String schemaId) {}

    /**
     * The table before the change.
     *
     * @param segments at least the live segments that overlap what is replaced
     * @param schemaUses how many live segments have each schema
     * @param schemas those schemas, by id
     */
    record Before(List<Live> segments, Map<String, Integer> schemaUses, Map<String, SegmentSchema> schemas) {}

    /**
     * What a commit does besides adding the change's segments.
     *
     * @param remaining by segment id, what stays visible of each segment that loses time; nothing, if it is removed
     * @param schemaUses how many of the earlier segments still have each schema
     */
    record Decision(Map<String, List<Interval>> remaining, Map<String, Integer> schemaUses) {}

    private CommitRules() {}

    /** Throws the reason if the change may not apply. */
    static Decision decide(Before before, TableChange change, @Nullable Grant lease) {
        Map<String, List<Interval>> remaining = new HashMap<>();
        Map<String, Integer> uses = new HashMap<>(before.schemaUses());
        if (!change.replaced().isEmpty()) {
            long snapshot = leasedSnapshot(change, lease);
            for (Live live : before.segments()) {
                List<Interval> left = Interval.subtract(live.segment().visible(), change.replaced());
                // Rows appended after the snapshot survive, as if they had queued behind this writer.
                if (live.originVersion() > snapshot || left.equals(live.segment().visible())) {
                    continue;
                }
                Interval rows = new Interval(live.segment().minTime(), live.segment().maxTime() + 1);
                boolean stays = left.stream().anyMatch(rows::overlaps);
                remaining.put(live.segment().id(), stays ? left : List.of());
                if (!stays) {
                    uses.computeIfPresent(live.schemaId(), (_, count) -> count == 1 ? null : count - 1);
                }
            }
        }
        Set<SegmentSchema> schemas = new LinkedHashSet<>();
        uses.keySet().forEach(id -> schemas.add(requireNonNull(before.schemas().get(id))));
        change.added().forEach(added -> schemas.add(added.schema()));
        // Refuses a column that no one type could read, which would make the whole table unreadable.
        TableSnapshots.widestFields(schemas);
        return new Decision(remaining, uses);
    }

    private static long leasedSnapshot(TableChange change, @Nullable Grant lease) {
        if (lease == null
                || !lease.table().equals(change.table())
                || !Interval.subtract(change.replaced(), lease.intervals()).isEmpty()) {
            throw new RowanException(
                    RowanException.Category.CONFLICT,
                    "The task holds no lease on all the time that it replaces in [" + change.table() + "]");
        }
        return lease.snapshot();
    }
}
