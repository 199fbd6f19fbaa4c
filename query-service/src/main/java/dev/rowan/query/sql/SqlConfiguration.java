package dev.rowan.query.sql;

import dev.rowan.contracts.task.TaskFilter;
import dev.rowan.contracts.task.TaskState;
import dev.rowan.contracts.task.TaskStore;
import dev.rowan.engine.exec.Engine;
import dev.rowan.planner.sql.SqlPlanner;
import dev.rowan.planner.sql.schema.SystemTable;
import dev.rowan.query.run.QueryRunner;
import dev.rowan.service.LiveNodes;
import dev.rowan.service.Settings;
import dev.rowan.service.security.ServiceAccess;
import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The beans that answer SQL. */
@Configuration(proxyBeanMethods = false)
class SqlConfiguration {
    @Bean
    Practice practice(Engine engine, Settings settings, LiveNodes nodes, ServiceAccess access) {
        return new Practice(engine, settings, nodes, access);
    }

    @Bean
    SqlTasks sqlTasks(TaskStore tasks) {
        return new SqlTasks(tasks);
    }

    @Bean
    Statements statements(QueryRunner runner, SqlPlanner planner, SqlTasks tasks) {
        return new Statements(runner, planner, tasks);
    }

    @Bean
    SqlPlanner sqlPlanner(LiveNodes nodes, TaskStore tasks, List<SystemTable> more) {
        SysTables sys = new SysTables(nodes::all, () -> tasks.list(TaskFilter.in(TaskState.values())));
        return new SqlPlanner(
                Stream.concat(sys.all().stream(), more.stream()).map(SysRights::filtered).toList(), Clock.systemUTC());
    }
}
