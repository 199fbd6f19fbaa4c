package dev.rowan.segments.dedupe;

import dev.rowan.connectors.read.Column;
import dev.rowan.contracts.catalog.IdChange;
import dev.rowan.contracts.catalog.NewSegment;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.catalog.TableProperties;
import dev.rowan.contracts.spec.Deduplication;
import dev.rowan.contracts.task.TaskContext;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.MemoryBudget;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.JsonValues;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.segments.sink.SegmentStore;
import dev.rowan.segments.sink.SegmentUploads;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the repeats among the rows of one commit, and writes the ids of the others. It is exact as long as the table
 * gains no ids that it has not been {@linkplain #rebase rebased} on. Any thread may call it.
 */
public final class Deduplicator {
    private final Execution execution;
    private final MemoryBudget.Reservation memory;
    private final long now = System.currentTimeMillis();
    private final long expiry;
    private final Map<Interval, IdSet> accepted = new HashMap<>();
    private final List<Deduplicator> predecessors = new ArrayList<>();
    private volatile StoredIds stored;
    private volatile boolean committed;
    private volatile boolean seenTwice;
    private int heldCount;

    public Deduplicator(StoredIds stored, Execution execution) {
        this.stored = stored;
        this.execution = execution;
        memory = execution.reserve();
        expiry = stored.rule.expiry(now);
    }

    /**
     * The ascending positions of the rows that repeat no earlier one. Their ids count as taken from now on.
     *
     * @param key the rule's columns, in its order
     */
    public int[] admit(LongVector times, List<Column> key) {
        Fingerprints.Identified identified = Fingerprints.of(times, key, stored.chunks, expiry);
        Ids ids = identified.ids();
        long[] eventTimes = ids.column(Ids.TIME);
        Map<Interval, IntArrayList> byChunk = new HashMap<>();
        Interval chunk = new Interval(0, 0);
        IntArrayList inChunk = new IntArrayList();
        for (int id : ids.order()) {
            if (!chunk.contains(eventTimes[id])) {
                chunk = stored.chunks.bucket(eventTimes[id]);
                inChunk = byChunk.computeIfAbsent(chunk, _ -> new IntArrayList());
            }
            inChunk.add(id);
        }
        BitSet repeats = new BitSet();
        byChunk.forEach((time, some) -> admit(time, ids.gather(some.elements(), some.size())).stream()
                .forEach(repeat -> repeats.set(identified.rows()[some.getInt(repeat)])));
        repeats.flip(0, times.size());
        return repeats.stream().toArray();
    }

    /** Returns the repeats. Stored ids are looked up outside the lock, so that readers do not wait for each other. */
    private BitSet admit(Interval chunk, Ids ids) {
        BitSet known = new BitSet();
        StoredIds checked = stored;
        checked.filesOf(chunk, execution).values().forEach(files -> mark(files, ids, known));
        synchronized (this) {
            if (!checked.equals(stored)) {
                mark(gained(checked, stored, chunk), ids, known);
            }
            predecessors.forEach(earlier -> earlier.markAccepted(chunk, ids, known));
            IdSet own = accepted.computeIfAbsent(chunk, _ -> new IdSet(expiry, execution));
            int repeatsOfOthers = known.cardinality();
            own.add(ids, known);
            if (known.cardinality() > repeatsOfOthers) {
                seenTwice = true;
            }
            heldCount += ids.size() - known.cardinality();
            limitHeap();
        }
        return known;
    }

    private void mark(List<IdFile> files, Ids ids, BitSet known) {
        files.forEach(file -> file.markKnown(ids, now, known));
    }

    private synchronized void markAccepted(Interval chunk, Ids ids, BitSet known) {
        IdSet own = accepted.get(chunk);
        if (own != null) {
            own.markKnown(ids, known);
        }
    }

    private void limitHeap() {
        int limit = IdSet.maxHeld(execution.engine());
        if (heldCount > limit) {
            List<IdSet> largestLast = new ArrayList<>(accepted.values());
            largestLast.sort(Comparator.comparingInt(IdSet::heldCount));
            // A check against a newer version may have spilled some already.
            heldCount = largestLast.stream().mapToInt(IdSet::heldCount).sum();
            while (heldCount > limit / 2) {
                heldCount -= largestLast.getLast().heldCount();
                largestLast.removeLast().spill();
            }
        }
        memory.require((long) heldCount * HeldIds.BYTES_PER_ID, "de-duplication");
    }

    /** Whether the order of its rows has mattered. */
    public boolean hasSeenAnIdTwice() {
        return seenTwice;
    }

    /** The time chunks in which it has looked for repeats. */
    public synchronized List<Interval> chunks() {
        return Interval.condense(accepted.keySet());
    }

    /** Writes the admitted ids durably, as the files that {@link #record} wants. */
    public synchronized List<SegmentRef> write(String table, SegmentStore store, TaskContext context) {
        try (SegmentUploads uploads = store.begin(table, SegmentSchema::raw, context)) {
            accepted.forEach((chunk, ids) -> ids.forEachPiece(piece -> IdFiles.write(chunk, piece, uploads)));
            return uploads.await().stream().map(NewSegment::segment).toList();
        }
    }

    /** The change with its ids, and with the condition that the table has gained none since they were checked. */
    public synchronized TableChange record(TableChange change, List<SegmentRef> files) {
        Deduplication rule = stored.rule;
        List<NewSegment> marked = change.added().stream()
                .map(added -> new NewSegment(
                        added.segment(), added.schema().withProperty(StoredIds.RECORDED, rule.columns())))
                .toList();
        return change.withAdded(marked)
                .withIds(new IdChange(chunks(), files, List.of()))
                .withReadAt(stored.version())
                .withProperties(TableProperties.deduplicated(new TableProperties.IdRule(
                        rule.columns(), JsonValues.write(stored.chunks.toJson()), rule.windowMillis())));
    }

    /** For the rows that follow, while this one's are not yet committed. This one must admit no more. */
    public synchronized Deduplicator next(Execution following) {
        Deduplicator next = new Deduplicator(stored, following);
        next.predecessors.addAll(predecessors);
        next.predecessors.add(this);
        return next;
    }

    /** Lets its successors forget it when they are next rebased, which must be on a version that has its commit. */
    public void markCommitted() {
        committed = true;
    }

    /**
     * Moves on to a newer version of the table. Returns false if that has gained an id that was admitted here, in
     * which case these rows must be thrown away and read again.
     */
    public synchronized boolean rebase(StoredIds newer) {
        if (!newer.chunks.equals(stored.chunks) && !accepted.isEmpty()) {
            return false;
        }
        BitSet clashes = new BitSet();
        accepted.forEach((chunk, ids) -> {
            List<IdFile> gained = gained(stored, newer, chunk);
            if (!gained.isEmpty()) {
                ids.forEachPiece(piece -> mark(gained, piece, clashes));
            }
        });
        if (clashes.isEmpty()) {
            stored = newer;
            predecessors.removeIf(earlier -> earlier.committed);
        }
        return clashes.isEmpty();
    }

    private List<IdFile> gained(StoredIds older, StoredIds newer, Interval chunk) {
        Set<String> known = older.filesOf(chunk, execution).keySet();
        return newer.filesOf(chunk, execution).entrySet().stream()
                .filter(files -> !known.contains(files.getKey()))
                .flatMap(files -> files.getValue().stream())
                .toList();
    }
}
