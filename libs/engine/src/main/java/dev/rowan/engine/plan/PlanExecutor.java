package dev.rowan.engine.plan;

import dev.rowan.engine.exec.BatchConsumer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Optimizes and runs plans against the table versions that one query sees. */
@FunctionalInterface
public interface PlanExecutor {
    /** Gives the plan's rows to the consumer, in order and on the calling thread. */
    void execute(Plan plan, BatchConsumer consumer);

    /** The boxed rows of a plan that is known to give few. */
    default List<List<@Nullable Object>> rows(Plan plan) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        execute(plan, batch -> {
            for (int row = 0; row < batch.size(); row++) {
                rows.add(batch.row(row));
            }
            return true;
        });
        return rows;
    }
}
