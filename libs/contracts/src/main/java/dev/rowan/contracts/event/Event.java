package dev.rowan.contracts.event;

import com.fasterxml.jackson.annotation.JsonTypeInfo;

/** A hint that the database has changed. A lost or repeated event costs only time. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
public sealed interface Event {
    String TOPIC = "rowan-events";

    record TaskQueued(String taskId) implements Event {}

    record TaskEnded(String taskId) implements Event {}

    record SupervisorChanged(String id) implements Event {}

    record TableChanged(String table, long version) implements Event {}
}
