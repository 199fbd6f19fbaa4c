package dev.rowan.contracts.supervisor;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one segment node is getting on with one supervisor.
 *
 * @param error what is wrong, in any state but the first two. It must hold no secret
 * @param startedAt when the consumer started, in epoch milliseconds
 * @param rows since then
 */
public record ConsumerReport(
        String supervisor,
        long generation,
        String node,
        State state,
        @Nullable String error,
        long startedAt,
        List<Position> positions,
        RowCounts rows) {

    /** A consumer reports this often, and at once when its state or its partitions change. */
    public static final Duration PERIOD = Duration.ofSeconds(2);
    public static final Duration LIFETIME = Duration.ofSeconds(15);

    /** From best to worst. */
    public enum State {
        CONNECTING,
        RUNNING,
        /** Kafka cannot be reached, refuses the login or lacks the topic. The consumer keeps trying. */
        UNABLE_TO_CONNECT,
        /** Decoding or committing fails. The consumer keeps trying. */
        FAILING
    }

    /**
     * A partition that the node owns.
     *
     * @param current the next offset to read. The records before it can be queried
     * @param end the partition's end when the node last heard of it
     */
    public record Position(String topic, int partition, long current, long end) {
        public long lag() {
            return Math.max(end - current, 0);
        }
    }
}
