package dev.rowan.query.sql;

/** The beans that answer SQL. */
@Configuration(proxyBeanMethods = false)
class SqlConfiguration {
    @Bean
    SqlPlanner sqlPlanner(LiveNodes nodes, TaskStore tasks) {
        return new SqlPlanner(new SysTables(nodes::all, tasks).all(), Clock.systemUTC());
    }
}
