package dev.rowan.service.monitor;

import dev.rowan.engine.exec.Engine;
import dev.rowan.service.LiveNodes;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The meters and probes that every service has. */
@Configuration(proxyBeanMethods = false)
@Import({Meters.class, RequestMeters.class, IngestMeters.class, Actuator.class, ManagementPort.class})
public class MonitorConfiguration {
    MonitorConfiguration(Meters meters, Engine engine, LiveNodes nodes) {
        MeterRegistry registry = meters.registry();
        Gauge.builder("catalog.reachable", () -> nodes.reachesCatalog() ? 1 : 0)
                .description("Whether the last heartbeat got through")
                .register(registry);
        Gauge.builder("executions", engine::runningCount)
                .description("Queries, fragments and tasks that are running")
                .register(registry);
        Gauge.builder("memory.reserved.bytes", engine.memory()::used)
                .description("What running queries and tasks hold of the memory budget")
                .register(registry);
        Gauge.builder("memory.budget.bytes", engine.memory()::limit)
                .description("The memory that queries and tasks share")
                .register(registry);
    }
}
