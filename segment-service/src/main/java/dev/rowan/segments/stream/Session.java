package dev.rowan.segments.stream;

import dev.rowan.contracts.catalog.CatalogHead;
import dev.rowan.contracts.catalog.Commit;
import dev.rowan.contracts.catalog.Conflict;
import dev.rowan.contracts.catalog.StreamPosition;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.contracts.spec.SupervisorSpec;
import dev.rowan.contracts.stream.LiveRows;
import dev.rowan.contracts.stream.StreamOwner;
import dev.rowan.contracts.supervisor.RowCounts;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Execution;
import dev.rowan.segments.ingest.StreamShaper;
import dev.rowan.service.ErrorReply;
import dev.rowan.service.kafka.Topic;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One node's hold on some partitions of a stream, from the commit that takes them to the one that gives them up. One
 * thread reads, another commits and a third tidies. Whatever goes wrong, the session ends and its uncommitted rows
 * are dropped, since the next one reads them again.
 */
final class Session {
    private static final Logger LOG = LoggerFactory.getLogger(Session.class);
    private static final long WAIT_MILLIS = 100;

    private final SupervisorSpec spec;
    private final StreamServices services;
    private final Retries retries = new Retries();
    private final Execution execution;
    private final StreamLookups lookups;
    private final StreamShaper shaper;
    private final Rejections rejections;
    private final PollReader reader;
    private final RunCommitter committer;
    private final Provenance provenance;
    private final StreamIds ids;
    private final Cadence cadence;
    private final SessionTail tail;
    private final Rereading rereading;
    private final StreamOwner first;
    private final int partitions;
    /** Held while a poll is read, so that a run never ends in the middle of one. */
    private final Object reading = new Object();

    private Run open;
    private @Nullable Run committing;
    private RowCounts committedCounts = RowCounts.NONE;
    private long checkpoints;
    private long requested;
    private boolean tableExists;
    private boolean behind;
    private boolean finishing;
    private @Nullable RowanException failure;

    /** Takes the partitions, or throws. Queries can find the session from before the catalog names it. */
    static Session begin(
            SupervisorSpec spec,
            StreamOwner owner,
            Takeover takeover,
            Supplier<? extends Map<String, Topic>> topics,
            StreamServices services) {
        Provenance provenance = new Provenance(takeover.owned(), topics);
        TableSnapshot table = services.catalog().table(spec.table(), services.catalog().revision());
        Session session = new Session(spec, owner, takeover, table, provenance, services);
        services.sessions().add(session);
        try {
            TableChange taking = TableChange.checkpoint(spec.table(), List.of(), takeover.advances());
            services.commits().commit("stream-" + owner.session(), Commit.of(taking));
            return session;
        } catch (RuntimeException e) {
            session.abort(e);
            session.release();
            throw e;
        }
    }

    private Session(
            SupervisorSpec spec,
            StreamOwner owner,
            Takeover takeover,
            TableSnapshot table,
            Provenance provenance,
            StreamServices services) {
        this.spec = spec;
        this.services = services;
        this.provenance = provenance;
        List<StreamPosition> start = takeover.owned();
        first = owner;
        partitions = start.size();
        tableExists = table.exists();
        execution = services.engine().startStep();
        lookups = new StreamLookups(services.lookups(), retries);
        shaper = new StreamShaper(spec, table.table().fields(), lookups::get);
        rejections = new Rejections(services.rejected(), spec.table());
        reader = new PollReader(
                shaper,
                () -> services.decoders().apply(spec.format(), shaper.readSchema()),
                start.stream().collect(Collectors.toMap(StreamPosition::topic, StreamPosition::topicId, (id, _) -> id)),
                rejections,
                services.keys(),
                retries);
        ids = new StreamIds(spec, owner, shaper.segmentGranularity(), table, services);
        cadence = Cadence.of(spec, takeover);
        committer = new RunCommitter(spec.table(), start, services, shaper, ids, retries);
        tail = new SessionTail(partitions);
        rereading = new Rereading(takeover.lostUpTo());
        open = newRun(owner, start);
    }

    private Run newRun(StreamOwner owner, List<StreamPosition> start) {
        Stretch stretch = new Stretch(rows -> LiveSegment.of(rows, spec.table(), shaper, services));
        Run run = new Run(owner, start, stretch, execution.part(Integer.MAX_VALUE));
        tail.begin(owner.checkpoints(), run.stretch);
        return run;
    }

    /**
     * Waits while there is no room. Once the session is ending it drops the records.
     *
     * @param isBehind whether so much is left to read that nobody would gain by seeing these rows before their commit
     */
    void read(List<ConsumerRecord<ByteBuffer, ByteBuffer>> records, Map<TopicPartition, Long> next, boolean isBehind) {
        await(() -> !open.isFull() || finishing, Duration.ofDays(1));
        synchronized (reading) {
            if (isFinishing()) {
                return;
            }
            try (Execution step = services.engine().startStep()) {
                add(reader.read(records, records.isEmpty() ? null : ids.of(open), step), next, isBehind);
            } catch (RuntimeException | Error e) {
                abort(e);
            }
        }
    }

    private synchronized void add(PollReader.Rows rows, Map<TopicPartition, Long> next, boolean isBehind) {
        if (!hasEnded()) {
            behind = isBehind;
            open.add(rows, next, cadence.showsLiveRows() && !isBehind);
            rereading.note(open);
            if (isDue()) {
                notifyAll();
            }
        }
    }

    private synchronized boolean isFinishing() {
        return finishing;
    }

    private synchronized boolean isDue() {
        return finishing
                || open.isFull()
                || requested > open.owner.checkpoints()
                || cadence.hasExpired(open, behind, tableExists);
    }

    /** The body of the committing thread. */
    void commitWhenDue() {
        while (!hasEnded()) {
            if (await(this::isDue, Duration.ofDays(1))) {
                commit();
            }
        }
        release();
    }

    /** Gives back the memory of a session that has ended. For the thread that commits. */
    void release() {
        synchronized (reading) {
            uncommitted().forEach(Run::close);
        }
    }

    /** Ends the open run and commits it, while reading goes on in the next. */
    void commit() {
        try {
            Run run;
            boolean last;
            boolean handsOver;
            synchronized (reading) {
                synchronized (this) {
                    if (hasEnded()) {
                        return;
                    }
                    run = open;
                    last = finishing;
                    // An owner that stays in the catalog tells the next that there are rows to read again.
                    handsOver = last && rereading.isWholeFrom(run.owner.next());
                    committing = run;
                    open = newRun(run.owner.next(), run.positions());
                    notifyAll();
                }
            }
            retries.run(() -> provenance.require(run.positions()));
            retries.run(rejections::send);
            committer.commit(run, handsOver ? null : run.owner.next());
            tail.committed(run.owner.checkpoints());
            committed(run, last);
        } catch (RuntimeException | Error e) {
            abort(e);
        }
    }

    private synchronized void committed(Run run, boolean last) {
        committedCounts = committedCounts.plus(run.counts());
        tableExists |= run.counts().processed() > 0;
        checkpoints++;
        committing = null;
        run.close();
        if (last) {
            end();
        }
        notifyAll();
    }

    void tidy() {
        try {
            tail.tidy();
        } catch (RuntimeException | Error e) {
            abort(e);
        }
    }

    /**
     * Notices a successor, a reset or a re-created topic sooner than the next commit would.
     *
     * @param read its positions from before the topics were described
     */
    void check(List<StreamPosition> read, Map<String, Topic> topics) {
        provenance.require(read, topics);
        rejections.send();
        CatalogHead head = services.catalog().head();
        lookups.follow(head.lookups());
        List<StreamPosition> held = head.streams().getOrDefault(spec.table(), List.of());
        boolean owns = LiveRows.Claim.in(held, 0).stream()
                .anyMatch(claim -> claim.owner().session().equals(id()) && claim.partitions() == partitions);
        if (!owns && !isFinishing()) {
            throw Conflict.OFFSETS.because("Another consumer, or a reset, has taken the partitions");
        }
    }

    /** Has all that was read committed, and the partitions given up. It reads no more. */
    synchronized void finish() {
        finishing = true;
        notifyAll();
    }

    synchronized void abort(Throwable cause) {
        if (!hasEnded()) {
            failure = ErrorReply.of(cause).toException();
            if (failure.category() == RowanException.Category.RUNTIME_FAILURE) {
                LOG.error("The stream [{}] failed", spec.id(), cause);
            }
            end();
        }
    }

    private void end() {
        finishing = true;
        retries.end();
        execution.cancel(Retries.cancelled());
        services.sessions().remove(this, failure == null);
        notifyAll();
    }

    /** Returns the owner that the catalog will name once all that has been read is committed. */
    synchronized StreamOwner requestCheckpoint() {
        StreamOwner after = open.hasAdvanced() ? open.owner.next() : open.owner;
        requested = after.checkpoints();
        notifyAll();
        return after;
    }

    boolean awaitCheckpoint(StreamOwner after, Duration atMost) {
        return await(() -> checkpoints >= after.checkpoints(), atMost);
    }

    boolean awaitEnd(Duration atMost) {
        return await(() -> false, atMost);
    }

    /** Returns whether the condition holds or the session has ended. */
    private synchronized boolean await(BooleanSupplier condition, Duration atMost) {
        long deadline = System.nanoTime() + atMost.toNanos();
        try {
            while (!hasEnded() && !condition.getAsBoolean()) {
                long left = deadline - System.nanoTime();
                if (left <= 0) {
                    return false;
                }
                TimeUnit.NANOSECONDS.timedWait(this, Math.min(left, TimeUnit.MILLISECONDS.toNanos(WAIT_MILLIS)));
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            abort(Retries.cancelled());
        }
        return true;
    }

    boolean isWholeFrom(StreamOwner owner) {
        return rereading.isWholeFrom(owner);
    }

    Optional<List<LiveSegment>> tailFrom(LiveRows.Claim claim) {
        try {
            // A load may have stored an event that is live here.
            ids.follow(claim.revision());
        } catch (RowanException e) {
            if (!Retries.isRefusal(e)) {
                throw e;
            }
            abort(e);
            return Optional.empty();
        }
        return tail.from(claim);
    }

    String id() {
        return first.session();
    }

    synchronized boolean hasCommitted() {
        return checkpoints > 0;
    }

    boolean hasEnded() {
        return retries.hasEnded();
    }

    synchronized Optional<RowanException> failure() {
        return Optional.ofNullable(failure);
    }

    Optional<String> trouble() {
        return retries.trouble();
    }

    synchronized List<StreamPosition> positions() {
        return open.positions();
    }

    /** Rows that were dropped do not count, as they are going to be read again. */
    synchronized RowCounts counts() {
        return hasEnded()
                ? committedCounts
                : uncommitted().stream().map(Run::counts).reduce(committedCounts, RowCounts::plus);
    }

    private synchronized List<Run> uncommitted() {
        return committing == null ? List.of(open) : List.of(open, committing);
    }
}
