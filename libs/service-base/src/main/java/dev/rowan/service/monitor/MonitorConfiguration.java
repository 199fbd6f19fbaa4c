package dev.rowan.service.monitor;

import dev.rowan.engine.exec.Engine;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The meters and probes that every service has. */
@Configuration(proxyBeanMethods = false)
@Import({Meters.class, RequestMeters.class, Actuator.class, ManagementPort.class})
public class MonitorConfiguration {
    MonitorConfiguration(Meters meters, Engine engine) {
        MeterRegistry registry = meters.registry();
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
