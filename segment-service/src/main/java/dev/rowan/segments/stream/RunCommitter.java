package dev.rowan.segments.stream;

import dev.rowan.contracts.catalog.Advance;
import dev.rowan.contracts.catalog.Commit;
import dev.rowan.contracts.catalog.Conflict;
import dev.rowan.contracts.catalog.NewSegment;
import dev.rowan.contracts.catalog.StreamPosition;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.stream.StreamOwner;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.segments.dedupe.Deduplicator;
import dev.rowan.segments.ingest.DetachedTask;
import dev.rowan.segments.ingest.StreamShaper;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Stores a session's runs and commits them, one after another. */
final class RunCommitter {
    private static final long LEASE_PAUSE_MILLIS = 200;

    private final String table;
    private final StreamServices services;
    private final StreamShaper shaper;
    private final StreamIds ids;
    private final Retries retries;
    private List<StreamPosition> committed;

    RunCommitter(
            String table,
            List<StreamPosition> start,
            StreamServices services,
            StreamShaper shaper,
            StreamIds ids,
            Retries retries) {
        this.ids = ids;
        this.table = table;
        this.committed = start;
        this.services = services;
        this.shaper = shaper;
        this.retries = retries;
    }

    /** @param nextOwner null to give the partitions up */
    void commit(Run run, @Nullable StreamOwner nextOwner) {
        List<StreamPosition> next = run.positions().stream()
                .map(position -> position.ownedBy(nextOwner == null ? null : nextOwner.text()))
                .toList();
        List<Advance> advances =
                IntStream.range(0, next.size()).mapToObj(i -> new Advance(committed.get(i), next.get(i))).toList();
        try (Execution execution = run.execution.part(Integer.MAX_VALUE)) {
            DetachedTask files = new DetachedTask(execution);
            Supplier<Commit> commit = retries.get(() -> write(run, advances, files));
            long revision;
            try {
                revision = send(run, commit);
            } catch (RowanException e) {
                // A cancelled wait leaves the outcome unknown, and then no file may go.
                if (e.category() != RowanException.Category.CANCELED) {
                    files.rollBack();
                }
                throw e;
            }
            committed = next;
            services.meters().committed(table, run.counts().processed(), commit.get().changes().getFirst().added());
            retries.run(() -> ids.follow(revision));
        }
    }

    /** The commit is made anew for each try, as it names the version at which its ids were last checked. */
    private Supplier<Commit> write(Run run, List<Advance> advances, DetachedTask files) {
        try {
            List<NewSegment> segments = shaper.write(run.stretch.rows(), services.store(), files);
            Commit rows = services.views().maintain(TableChange.checkpoint(table, segments, advances), files);
            Deduplicator repeats = ids.existing(run);
            if (repeats == null) {
                return () -> rows;
            }
            List<SegmentRef> idFiles = repeats.write(table, services.store(), files);
            return () -> {
                List<TableChange> changes = new ArrayList<>(rows.changes());
                changes.set(0, repeats.record(changes.getFirst(), idFiles));
                return new Commit(changes);
            };
        } catch (RuntimeException e) {
            files.rollBack();
            throw e;
        }
    }

    private long send(Run run, Supplier<Commit> commit) {
        String key = "stream-" + run.owner.session() + "-" + run.owner.checkpoints();
        while (true) {
            try {
                return retries.get(() -> services.commits().commit(key, commit.get()));
            } catch (RowanException e) {
                switch (Conflict.of(e).orElseThrow(() -> e)) {
                    case LEASED -> retries.pause(LEASE_PAUSE_MILLIS);
                    case IDS -> retries.run(() -> ids.follow(services.catalog().revision()));
                    case STALE, OFFSETS -> throw e;
                }
            }
        }
    }
}
