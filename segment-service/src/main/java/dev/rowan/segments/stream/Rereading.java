package dev.rowan.segments.stream;

import dev.rowan.contracts.stream.StreamOwner;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/**
 * Tells when a session shows all that a lost owner of its partitions may have shown. Nobody knows how far that one had
 * read, but it was not past the ends that the partitions had at the takeover.
 */
final class Rereading {
    /** An open transaction, or a long backlog, can keep those ends out of reach. */
    private static final Duration LONGEST = Duration.ofSeconds(20);
    private static final long NOT_YET = Long.MAX_VALUE;

    private final Map<TopicPartition, Long> ends;
    private final long startNanos = System.nanoTime();
    /** How many checkpoints must be in the table for its live rows to complete it. */
    private volatile long wholeFrom;

    Rereading(Map<TopicPartition, Long> ends) {
        this.ends = ends;
        wholeFrom = ends.isEmpty() ? 0 : NOT_YET;
    }

    /** Is told of each poll, also of an empty one. */
    void note(Run open) {
        if (wholeFrom == NOT_YET && (hasReachedTheEnds(open) || System.nanoTime() - startNanos > LONGEST.toNanos())) {
            wholeFrom = open.owner.checkpoints() + (open.stretch.hasHiddenRows() ? 1 : 0);
        }
    }

    private boolean hasReachedTheEnds(Run open) {
        return open.positions().stream().allMatch(at -> at.offset() >= ends.getOrDefault(Takeover.partitionOf(at), 0L));
    }

    boolean isWholeFrom(StreamOwner owner) {
        return owner.checkpoints() >= wholeFrom;
    }
}
