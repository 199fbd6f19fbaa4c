package dev.rowan.contracts.supervisor;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A supervisor, with what its consumers have said.
 *
 * @param consumers those of its present generation that are alive
 * @param incidents the latest errors and gaps, oldest first
 */
public record SupervisorStatus(
        Supervisor supervisor, Condition condition, List<LiveConsumer> consumers, List<Incident> incidents) {

    /** Druid's detailed states, and one for a gap. */
    public enum Condition {
        PENDING,
        CONNECTING_TO_STREAM,
        RUNNING,
        SUSPENDED,
        UNABLE_TO_CONNECT_TO_STREAM,
        UNHEALTHY_TASKS,
        STOPPED_AT_GAP;

        /** Druid's coarser state. */
        public String state() {
            return switch (this) {
                case PENDING, RUNNING, SUSPENDED, UNHEALTHY_TASKS -> name();
                case CONNECTING_TO_STREAM -> RUNNING.name();
                case UNABLE_TO_CONNECT_TO_STREAM, STOPPED_AT_GAP -> "UNHEALTHY_SUPERVISOR";
            };
        }

        public boolean healthy() {
            return !state().startsWith("UNHEALTHY");
        }
    }

    /** @param rates for each of {@link #MINUTES}, the moving averages a second of {@link RowCounts#toArray} */
    public record LiveConsumer(ConsumerReport report, long reportedAt, double[][] rates) {
        public static final List<Integer> MINUTES = List.of(1, 5, 15);
    }

    public record Incident(long at, String message, boolean fromKafka, @Nullable Gap gap) {}

    /** How many records its consumers have yet to read, as far as they know. */
    public long lag() {
        return consumers.stream()
                .flatMap(consumer -> consumer.report().positions().stream())
                .mapToLong(ConsumerReport.Position::lag)
                .sum();
    }
}
