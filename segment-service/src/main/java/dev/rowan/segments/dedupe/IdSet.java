package dev.rowan.segments.dedupe;

import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;

/**
 * A growing set of ids of any size. The newest are on the heap, and the rest in sorted runs on disk, which are merged
 * so that a look-up reads only a few. For one thread at a time.
 */
final class IdSet {
    private static final int RUNS_PER_MERGE = 6;
    private static final int BUDGET_SHARE = 8;
    private static final int MIN_HELD = 1 << 10;
    private static final int MAX_HELD = 1 << 21;

    private final Execution execution;
    private final long expiry;
    private final List<Run> runs = new ArrayList<>();
    private HeldIds held = new HeldIds();

    /** @param level how many merges its ids have been through */
    private record Run(int level, List<IdFile> files) {}

    IdSet(long expiry, Execution execution) {
        this.expiry = expiry;
        this.execution = execution;
    }

    /** How many ids one write may keep on the heap, which is also how many go into one file. */
    static int maxHeld(Engine engine) {
        return Math.clamp(engine.memory().spillThreshold() / BUDGET_SHARE / HeldIds.BYTES_PER_ID, MIN_HELD, MAX_HELD);
    }

    int heldCount() {
        return held.size();
    }

    /** Adds those of the sorted ids that are not marked as known, and marks those that turn out to be. */
    void add(Ids ids, BitSet known) {
        markOnDisk(ids, known);
        long[] upper = ids.column(Ids.UPPER);
        long[] lower = ids.column(Ids.LOWER);
        long[] times = ids.column(Ids.TIME);
        for (int id = known.nextClearBit(0); id < ids.size(); id = known.nextClearBit(id + 1)) {
            if (!held.add(upper[id], lower[id], times[id])) {
                known.set(id);
            }
        }
    }

    void markKnown(Ids ids, BitSet known) {
        markOnDisk(ids, known);
        long[] upper = ids.column(Ids.UPPER);
        long[] lower = ids.column(Ids.LOWER);
        for (int id = 0; id < ids.size(); id++) {
            if (held.contains(upper[id], lower[id])) {
                known.set(id);
            }
        }
    }

    private void markOnDisk(Ids ids, BitSet known) {
        runs.forEach(run -> run.files().forEach(file -> file.markKnown(ids, Long.MIN_VALUE, known)));
    }

    /** Moves the ids that are on the heap to disk. */
    void spill() {
        if (held.size() > 0) {
            runs.add(new Run(0, List.of(IdFile.temporary(held.sorted(expiry), execution.engine()))));
            held = new HeldIds();
        }
        while (runs.size() >= RUNS_PER_MERGE
                && runs.get(runs.size() - RUNS_PER_MERGE).level() == runs.getLast().level()) {
            List<Run> newest = runs.subList(runs.size() - RUNS_PER_MERGE, runs.size());
            Run merged = new Run(newest.getFirst().level() + 1, new ArrayList<>());
            merge(newest, ids -> merged.files().add(IdFile.temporary(ids, execution.engine())));
            newest.clear();
            runs.add(merged);
        }
    }

    /** Gives every id, in sorted pieces that each fit a file. */
    void forEachPiece(Consumer<Ids> pieces) {
        if (!runs.isEmpty()) {
            spill();
            merge(runs, pieces);
        } else if (held.size() > 0) {
            pieces.accept(held.sorted(expiry));
        }
    }

    private void merge(List<Run> some, Consumer<Ids> pieces) {
        List<IdFile> files = some.stream().flatMap(run -> run.files().stream()).toList();
        IdFile.merge(files, maxHeld(execution.engine()), Long.MIN_VALUE, execution, pieces);
    }
}
