package dev.rowan.segments.worker;

import dev.rowan.contracts.catalog.Commit;
import dev.rowan.contracts.stream.StreamCheckpoints;
import dev.rowan.contracts.task.TaskRunner;
import dev.rowan.contracts.task.ViewMaintainer;
import java.util.List;

/**
 * Who does the steps of a worker's tasks.
 *
 * @param runners the one that names no types gets those that no other names
 */
record Crew(List<TaskRunner> runners, StreamCheckpoints streams, ViewMaintainer views) {
    static final ViewMaintainer NO_VIEWS = (change, _) -> Commit.of(change);

    TaskRunner runnerOf(String type) {
        return runners.stream().filter(runner -> runner.types().contains(type)).findFirst()
                .or(() -> runners.stream().filter(runner -> runner.types().isEmpty()).findFirst())
                .orElseThrow();
    }
}
