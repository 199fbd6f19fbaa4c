package dev.rowan.segments.stream;

import dev.rowan.contracts.catalog.Conflict;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.contracts.spec.Deduplication;
import dev.rowan.contracts.spec.SupervisorSpec;
import dev.rowan.contracts.stream.LiveRows;
import dev.rowan.contracts.stream.StreamOwner;
import dev.rowan.engine.time.Granularity;
import dev.rowan.segments.dedupe.Deduplicator;
import dev.rowan.segments.dedupe.StoredIds;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The ids of a session's uncommitted runs, kept in step with those that the table holds. */
final class StreamIds {
    private final SupervisorSpec spec;
    private final @Nullable Deduplication rule;
    private final String session;
    private final Granularity chunks;
    private final StreamServices services;
    private final NavigableMap<Long, Deduplicator> runs = new TreeMap<>();
    private @Nullable StoredIds stored;
    private volatile long revision;

    StreamIds(
            SupervisorSpec spec, StreamOwner owner, Granularity chunks, TableSnapshot table, StreamServices services) {
        this.spec = spec;
        this.chunks = chunks;
        this.services = services;
        rule = spec.schema().deduplication();
        session = owner.session();
        stored = rule == null ? null : new StoredIds(rule, chunks, table, List.of(), services.segments());
    }

    /** Made with the run's first record, since the window of its ids starts then. Null if there is no rule. */
    synchronized @Nullable Deduplicator of(Run run) {
        if (stored != null && existing(run) == null) {
            runs.put(run.owner.checkpoints(), runs.isEmpty()
                    ? new Deduplicator(stored, run.execution)
                    : runs.lastEntry().getValue().next(run.execution));
        }
        return existing(run);
    }

    synchronized @Nullable Deduplicator existing(Run run) {
        return runs.get(run.owner.checkpoints());
    }

    /** Throws {@link Conflict#IDS} if by this revision the table has gained an id that an uncommitted run took. */
    void follow(long newer) {
        if (rule != null && newer > revision) {
            follow(rule, services.catalog().table(spec.table(), newer), newer);
        }
    }

    private synchronized void follow(Deduplication by, TableSnapshot table, long newer) {
        Optional<StreamOwner> owner = LiveRows.Claim.in(table.state().positions(), newer).stream()
                .map(LiveRows.Claim::owner)
                .filter(named -> named.session().equals(session))
                .findAny();
        if (owner.isEmpty() || newer <= revision) {
            return;
        }
        Map<Long, Deduplicator> committed = runs.headMap(owner.get().checkpoints());
        committed.values().forEach(Deduplicator::markCommitted);
        committed.clear();
        StoredIds now = new StoredIds(by, chunks, table, List.of(), services.segments());
        if (!runs.values().stream().allMatch(run -> run.rebase(now))) {
            throw Conflict.IDS.because("Another writer has stored some of the same events");
        }
        stored = now;
        revision = newer;
    }
}
