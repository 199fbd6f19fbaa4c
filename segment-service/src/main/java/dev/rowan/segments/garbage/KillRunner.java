package dev.rowan.segments.garbage;

import dev.rowan.contracts.catalog.Garbage;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.spec.KillSpec;
import dev.rowan.contracts.task.TaskContext;
import dev.rowan.contracts.task.TaskDefinition;
import dev.rowan.contracts.task.TaskRunner;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import tools.jackson.databind.json.JsonMapper;

record KillRunner(Garbage garbage, Collector collector) implements TaskRunner {
    @Override
    public Set<String> types() {
        return Set.of(KillSpec.TYPE);
    }

    @Override
    public TableChange run(TaskDefinition task, TaskContext context) {
        int files = garbage.kill(KillSpec.parse(JsonMapper.shared().readTree(task.payload())));
        context.log(files + " unused file(s) have left the catalog for good");
        if (files > 0) {
            long graceEnd = System.nanoTime() + Garbage.GRACE.plusMillis(50).toNanos();
            while (graceEnd - System.nanoTime() > 0) {
                LockSupport.parkNanos(graceEnd - System.nanoTime());
            }
            if (collector.deleteDue() < files) {
                context.log("Some are deleted later, once the queries and tasks that may read them have ended");
            }
        }
        return TableChange.none(task.table());
    }
}
