package dev.rowan.segments.rollup;

import dev.rowan.contracts.catalog.CatalogApi;
import dev.rowan.contracts.catalog.Commit;
import dev.rowan.contracts.catalog.Commits;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.event.Event;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.segments.ingest.DetachedTask;
import dev.rowan.segments.ingest.PinnedCatalog;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Gatherers;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes the states that views lack: after a write that raced with a view's creation, an undo to before it, or a change
 * of a column's type. Readers get the same answers meanwhile, only more slowly. Each node does its own segments.
 */
final class StateBackfill implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(StateBackfill.class);

    /** Catches up with lost events. */
    private static final Duration POLL = Duration.ofSeconds(15);

    private static final Duration PAUSE = Duration.ofMillis(500);
    private static final int SEGMENTS_PER_COMMIT = 64;

    private final CatalogApi catalog;
    private final Supplier<PinnedCatalog> catalogs;
    private final Commits commits;
    private final StateWriter writer;
    private final Engine engine;
    private final Predicate<SegmentRef> isOwn;
    private final Semaphore changes = new Semaphore(0);
    private final Thread thread = Thread.ofPlatform().daemon().name("rowan-view-backfill").unstarted(this::follow);

    /** The same query fails on the same rows every time. */
    private final Set<StateWriter.Job> refused = ConcurrentHashMap.newKeySet();

    StateBackfill(
            CatalogApi catalog,
            Supplier<PinnedCatalog> catalogs,
            Commits commits,
            StateWriter writer,
            Engine engine,
            Predicate<SegmentRef> isOwn) {
        this.catalog = catalog;
        this.catalogs = catalogs;
        this.commits = commits;
        this.writer = writer;
        this.engine = engine;
        this.isOwn = isOwn;
    }

    void start() {
        thread.start();
    }

    void onEvent(Event event) {
        if (event instanceof Event.TableChanged) {
            changes.release();
        }
    }

    private void follow() {
        try {
            while (true) {
                if (changes.tryAcquire(POLL.toMillis(), TimeUnit.MILLISECONDS)) {
                    Thread.sleep(PAUSE);
                    changes.drainPermits();
                }
                try {
                    catchUp();
                } catch (RuntimeException e) {
                    LOG.warn("The states that views lack will be written later: {}", e.toString());
                }
            }
        } catch (InterruptedException _) {
            LOG.debug("Stopped writing the states that views lack");
        }
    }

    void catchUp() {
        Set<String> views = catalog.head().views().keySet();
        PinnedCatalog pinned = catalogs.get();
        List<StateWriter.Job> jobs = views.stream()
                .flatMap(name -> pinned.rollup(name).stream())
                .flatMap(view -> view.unwritten().stream()
                        .filter(isOwn)
                        .map(source -> new StateWriter.Job(view.name(), view.plan(), source)))
                .toList();
        refused.retainAll(Set.copyOf(jobs));
        jobs.stream()
                .filter(job -> !refused.contains(job))
                .gather(Gatherers.windowFixed(SEGMENTS_PER_COMMIT))
                .forEach(some -> write(some, pinned.revision()));
    }

    /** The collector of orphans deletes the files of a commit that does not go through. */
    private void write(List<StateWriter.Job> jobs, long revision) {
        try (Execution execution = engine.start()) {
            writer.write(jobs, new DetachedTask(execution), (job, failure) -> {
                refused.add(job);
                LOG.warn("The query of the view [{}] fails on the segment [{}]: {}",
                        job.view(), job.source().id(), failure.getMessage());
            }).forEach((view, states) -> commits.commit(
                    "states-" + UUID.randomUUID(), Commit.of(TableChange.states(view, revision, states))));
        }
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
