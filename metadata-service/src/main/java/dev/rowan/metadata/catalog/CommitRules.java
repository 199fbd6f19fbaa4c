package dev.rowan.metadata.catalog;

import dev.rowan.contracts.catalog.ChangeKind;
import dev.rowan.contracts.catalog.Commit;
import dev.rowan.contracts.catalog.Conflict;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Interval;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a commit may apply, and what versions it makes. It is a function of the commit and the facts, and
 * touches nothing. The rules for files are here; {@link StateRules} and {@link ViewRules} have the rest.
 */
final class CommitRules {
    private final Proposal proposal;
    private final Facts facts;
    private final TableChange change;
    private final Draft draft;

    private CommitRules(Proposal proposal, TableChange change) {
        this.proposal = proposal;
        this.facts = proposal.facts;
        this.change = change;
        this.draft = proposal.draft(change.table());
    }

    /** Returns the next version of each table that changes, or throws the reason why the commit may not apply. */
    static List<Draft> decide(Commit commit, Facts facts, String author, long version, long now) {
        Proposal proposal = new Proposal(facts, author, version, now);
        List<String> lost = facts.condemned(commit.changes().stream()
                .flatMap(change -> change.files().stream()).map(SegmentRef::storageKey).toList());
        if (!lost.isEmpty()) {
            throw Conflict.STALE.because("Garbage collection has taken the file [" + lost.getFirst() + "]");
        }
        for (TableChange change : commit.changes()) {
            if (ViewRules.concern(change, proposal)) {
                ViewRules.apply(change, proposal);
            } else {
                new CommitRules(proposal, change).apply();
            }
        }
        return proposal.changed();
    }

    private void apply() {
        draft.kind = change.kind();
        draft.undoes = change.undoes();
        draft.replaced = change.replaced();
        StateRules.advance(draft, change.advances());
        List<Interval> claimed = new ArrayList<>(change.ids().checked());
        Map<String, Entry> named = facts.newestEntries(change.table(), Stream.of(
                change.removed(), change.ids().removed(), change.files().stream().map(SegmentRef::id).toList())
                .flatMap(List::stream).toList());

        Stream.concat(change.removed().stream(), change.ids().removed().stream()).forEach(id -> {
            Entry entry = named.get(id);
            if (entry == null || !entry.live() || entry.added() > change.readAt()) {
                throw Conflict.STALE.because("Segment [" + id + "] was changed by another commit");
            }
            draft.end(entry);
            claimed.add(entry.chunk());
        });
        boolean restores = change.kind() == ChangeKind.UNDO || change.kind() == ChangeKind.MARK_USED;
        if (restores) {
            change.files().forEach(file -> claimed.add(file.chunk()));
        }
        OptionalLong snapshot = checkLeases(Interval.condense(claimed));
        checkIds();
        for (Entry entry : facts.liveWithin(change.table(), change.replaced())) {
            // Rows appended after the snapshot survive, as if they had queued behind this writer.
            if (entry.file().origin() <= snapshot.orElseThrow()) {
                draft.narrow(entry, change.replaced());
            }
        }
        change.added().forEach(added -> add(added.segment(), added.schema(), named, restores));
        change.ids().added().forEach(file -> add(file, null, named, restores));
        StateRules.settle(draft, change);
        ViewRules.follow(draft, proposal);
    }

    /** Returns the snapshot of the author's own lease, where the change needs one. */
    private OptionalLong checkLeases(List<Interval> claimed) {
        boolean needsLease = !change.replaced().isEmpty()
                || change.kind() == ChangeKind.UPDATE || change.kind() == ChangeKind.DELETE;
        if (!needsLease && claimed.isEmpty()) {
            return OptionalLong.empty();
        }
        OptionalLong snapshot = OptionalLong.empty();
        for (Grant lease : facts.leases(change.table())) {
            if (!lease.task().equals(proposal.author)) {
                if (!Interval.intersect(lease.intervals(), claimed).isEmpty()) {
                    throw Conflict.LEASED.because(
                            "Task [" + lease.task() + "] is changing the same time in [" + change.table() + "]");
                }
            } else if (Interval.subtract(change.replaced(), lease.intervals()).isEmpty()) {
                snapshot = OptionalLong.of(lease.snapshot());
            }
        }
        if (needsLease && snapshot.isEmpty()) {
            throw new RowanException(
                    RowanException.Category.CONFLICT,
                    "The task holds no lease on all the time that it changes in [" + change.table() + "]");
        }
        return snapshot;
    }

    /** What the writer kept as new, and what it dropped as a repeat, must still be so. */
    private void checkIds() {
        List<Interval> checked = change.ids().checked();
        long readAt = change.readAt();
        if (checked.isEmpty() || draft.before.number() <= readAt) {
            return;
        }
        Predicate<Entry> came = entry -> entry.added() > readAt
                && (entry.file().kind() != ChangeKind.COMPACT || entry.added() != entry.file().origin());
        Predicate<Entry> went =
                entry -> entry.removed() > readAt && entry.removedBy() != null && !entry.removedBy().background();
        Predicate<Entry> matters =
                came.or(went).and(entry -> entry.file().holdsIds() && entry.chunk().overlapsAny(checked));
        if (readAt < facts.keptFrom(change.table())
                || facts.changedSince(change.table(), readAt).stream().anyMatch(matters)) {
            throw Conflict.IDS.because("Another commit changed the ids of the same time in [" + change.table() + "]");
        }
    }

    private void add(SegmentRef segment, @Nullable SegmentSchema schema, Map<String, Entry> named, boolean restores) {
        Entry known = named.get(segment.id());
        // To bring back what a replace took is to overwrite that time anew.
        boolean isNew = known == null
                ? !restores
                : change.kind() == ChangeKind.MARK_USED && known.removedBy() == ChangeKind.REPLACE;
        if (isNew && !draft.begun.containsKey(segment.id())) {
            draft.beginNew(segment, schema, null, proposal.version, proposal.now);
        } else if (known != null && restores && (!known.live() || draft.ended.containsKey(known.id()))) {
            draft.begin(known.file().visibleIn(segment.visible()));
        } else {
            throw Conflict.STALE.because("Segment [" + segment.id() + "] " + (restores && known == null
                    ? "is no longer kept"
                    : "is already part of [" + change.table() + "]"));
        }
    }
}
