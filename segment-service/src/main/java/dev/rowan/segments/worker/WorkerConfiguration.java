package dev.rowan.segments.worker;

import dev.rowan.contracts.task.TaskQueue;
import dev.rowan.contracts.task.TaskRunner;
import dev.rowan.engine.exec.Engine;
import dev.rowan.service.Events;
import dev.rowan.service.LiveNodes;
import dev.rowan.service.Settings;
import org.springframework.boot.context.event.ApplicationStartedEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class WorkerConfiguration {
    @Bean
    Worker worker(
            TaskQueue queue, TaskRunner runner, Engine engine, Events events, LiveNodes nodes, Settings settings) {
        Worker worker = new Worker(queue, runner, engine, nodes.self(), settings.number("ROWAN_TASK_SLOTS", 2, 64));
        events.subscribe(worker::notice);
        return worker;
    }

    @Bean
    ApplicationListener<ApplicationStartedEvent> workerStart(Worker worker) {
        return _ -> worker.start();
    }
}
