package dev.rowan.contracts.task;

/** A task that a worker now holds, for as long as it sends heartbeats. */
public record ClaimedTask(Attempt attempt, TaskDefinition definition) {}
