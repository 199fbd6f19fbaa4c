package dev.rowan.query.sql;

import dev.rowan.contracts.task.TaskFilter;
import dev.rowan.contracts.task.TaskState;
import dev.rowan.contracts.task.TaskStore;
import dev.rowan.engine.exec.Engine;
import dev.rowan.planner.sql.SqlPlanner;
import dev.rowan.planner.sql.schema.SystemTable;
import dev.rowan.service.LiveNodes;
import dev.rowan.service.Settings;
import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The beans that answer SQL. */
@Configuration(proxyBeanMethods = false)
class SqlConfiguration {
    @Bean
    Practice practice(Engine engine, Settings settings, LiveNodes nodes) {
        return new Practice(engine, settings, nodes);
    }

    @Bean
    SqlTasks sqlTasks(TaskStore tasks) {
        return new SqlTasks(tasks);
    }

    @Bean
    SqlPlanner sqlPlanner(LiveNodes nodes, TaskStore tasks, List<SystemTable> more) {
        SysTables sys = new SysTables(nodes::all, () -> tasks.list(TaskFilter.in(TaskState.values())));
        return new SqlPlanner(Stream.concat(sys.all().stream(), more.stream()).toList(), Clock.systemUTC());
    }
}
