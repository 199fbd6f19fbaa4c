package dev.rowan.query.rollup;

import dev.rowan.contracts.catalog.RollupUseStore;
import dev.rowan.engine.exec.Engine;
import dev.rowan.fanout.Dispatcher;
import dev.rowan.planner.sql.schema.SystemTable;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The beans that tell how rollups are used. */
@Configuration(proxyBeanMethods = false)
class RollupUseConfiguration {
    @Bean
    ServedQueries servedQueries(RollupUseStore store) {
        return new ServedQueries(store);
    }

    @Bean
    SystemTable sysRollups(Engine engine, Dispatcher dispatcher, ServedQueries served) {
        return new SysRollups(engine, dispatcher, served).table();
    }
}
