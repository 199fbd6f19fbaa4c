package dev.rowan.fanout;

import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.group.RowHashes;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.Plans;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Hashes;

/**
 * Lets each row of a share through once, however often the share is begun again. A repeat must start with the very rows
 * that came before, in their order, which a digest of their values checks.
 */
final class ReceivedRows implements BatchConsumer {
    private final BatchConsumer consumer;
    private long rows;
    private long digest;
    /** What the current reply has yet to repeat, and the digest of what it has repeated. */
    private long toRepeat;
    private long repeatDigest;

    ReceivedRows(BatchConsumer consumer) {
        this.consumer = consumer;
    }

    /** Scans keep the order of their segments. Groups, and ties in a sort, come as the workers happen to meet them. */
    static boolean canResume(Plan fragment) {
        return Plans.find(fragment, Plan.Aggregate.class).isEmpty()
                && Plans.find(fragment, Plan.Sort.class).stream().allMatch(sort -> sort.keys().isEmpty());
    }

    /** The next batch will be the first of another reply. */
    void rewind() {
        toRepeat = rows;
        repeatDigest = 0;
    }

    /** Whether a reply that has ended failed to repeat the earlier rows. None of its own went through then. */
    boolean areDifferent() {
        return toRepeat > 0 || repeatDigest != digest;
    }

    @Override
    public boolean accept(Batch batch) {
        long[] hashes = RowHashes.of(batch);
        int repeated = (int) Math.min(toRepeat, batch.size());
        toRepeat -= repeated;
        repeatDigest = extend(repeatDigest, hashes, 0, repeated);
        if (toRepeat > 0) {
            return true;
        }
        if (areDifferent()) {
            return false;
        }
        int fresh = batch.size() - repeated;
        rows += fresh;
        digest = extend(digest, hashes, repeated, batch.size());
        repeatDigest = digest;
        return fresh == 0 || consumer.accept(repeated == 0 ? batch : batch.slice(repeated, fresh, batch.scratch()));
    }

    private static long extend(long digest, long[] hashes, int from, int to) {
        long extended = digest;
        for (int row = from; row < to; row++) {
            extended = Hashes.combine(extended, hashes[row]);
        }
        return extended;
    }
}
