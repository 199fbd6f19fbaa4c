package dev.rowan.ingestion.compaction;

import dev.rowan.engine.table.SegmentRef;
import java.util.Comparator;
import java.util.List;

/**
 * Chooses which of some segments to merge. A run is rewritten only together with enough other rows to pay for it, so a
 * row is rewritten a logarithmic number of times however the rows trickle in.
 *
 * @param minRuns fewer runs are left alone
 * @param maxShare how large the largest run may be, as a multiple of all the others
 */
record Tiers(int minRuns, double maxShare) {
    /** While rows keep coming. */
    static final Tiers BUSY = new Tiers(8, 0.5);

    /** Each new id is looked up in every run, so those are kept fewer. */
    static final Tiers IDS = new Tiers(4, 1);

    static final Tiers QUIET = new Tiers(2, 4);
    static final Tiers ALL = new Tiers(2, Double.POSITIVE_INFINITY);

    /** Rewriting fewer rows than this costs no less. */
    private static final long LEAST_WEIGHT = 1000;

    /** Segments that are as well merged with each other as they can be. */
    record Run(List<SegmentRef> segments) {
        long rows() {
            return segments.stream().mapToLong(SegmentRef::rows).sum();
        }
    }

    /** The segments of as many of the smallest runs as may be merged, or none. */
    List<SegmentRef> choose(List<Run> runs, int maxRuns) {
        List<Run> smallestFirst = runs.stream().sorted(Comparator.comparingLong(Run::rows)).limit(maxRuns).toList();
        int chosen = 0;
        long others = 0;
        for (int count = 1; count <= smallestFirst.size(); count++) {
            long weight = Math.max(smallestFirst.get(count - 1).rows(), LEAST_WEIGHT);
            if (count >= minRuns && weight <= others * maxShare) {
                chosen = count;
            }
            others += weight;
        }
        return smallestFirst.stream().limit(chosen).flatMap(run -> run.segments().stream()).toList();
    }
}
