package dev.rowan.contracts.task;

import dev.rowan.engine.time.Interval;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which tasks to list. A null table or type matches all.
 *
 * @param created the time in which they were submitted
 */
public record TaskFilter(
        Set<TaskState> states, @Nullable String table, @Nullable String type, Interval created, int limit) {
    public static TaskFilter in(TaskState... states) {
        return new TaskFilter(Set.of(states), null, null, Interval.ETERNITY, Integer.MAX_VALUE);
    }
}
