package dev.rowan.contracts.task;

import java.util.List;

/**
 * A worker's news of a task.
 *
 * @param log the lines written since the previous update
 */
public record TaskUpdate(Attempt attempt, TaskProgress progress, List<String> log) {}
