package dev.rowan.segments.worker;

import dev.rowan.contracts.stream.StreamCheckpoints;
import dev.rowan.contracts.task.TaskQueue;
import dev.rowan.contracts.task.TaskRunner;
import dev.rowan.contracts.task.ViewMaintainer;
import dev.rowan.engine.exec.Engine;
import dev.rowan.service.Events;
import dev.rowan.service.LiveNodes;
import dev.rowan.service.Settings;
import java.util.List;
import java.util.Optional;
import org.springframework.boot.context.event.ApplicationStartedEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class WorkerConfiguration {
    @Bean
    Crew crew(
            List<TaskRunner> runners, Optional<StreamCheckpoints> streams, Optional<ViewMaintainer> views) {
        return new Crew(runners, streams.orElse(StreamCheckpoints.NONE), views.orElse(Crew.NO_VIEWS));
    }

    @Bean
    Worker worker(TaskQueue queue, Crew crew, Engine engine, Events events, LiveNodes nodes, Settings settings) {
        Worker worker = new Worker(queue, crew, engine, nodes.self(), settings.number("ROWAN_TASK_SLOTS", 2, 64));
        events.subscribe(worker::notice);
        return worker;
    }

    @Bean
    ApplicationListener<ApplicationStartedEvent> workerStart(Worker worker) {
        return _ -> worker.start();
    }
}
