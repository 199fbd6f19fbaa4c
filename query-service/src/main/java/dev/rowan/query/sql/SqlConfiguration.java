package dev.rowan.query.sql;

import dev.rowan.contracts.task.TaskFilter;
import dev.rowan.contracts.task.TaskState;
import dev.rowan.contracts.task.TaskStore;
import dev.rowan.engine.exec.Engine;
import dev.rowan.planner.sql.SqlPlanner;
import dev.rowan.service.LiveNodes;
import dev.rowan.service.Settings;
import java.time.Clock;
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
    SqlPlanner sqlPlanner(LiveNodes nodes, TaskStore tasks) {
        SysTables sys = new SysTables(nodes::all, () -> tasks.list(TaskFilter.in(TaskState.values())));
        return new SqlPlanner(sys.all(), Clock.systemUTC());
    }
}
