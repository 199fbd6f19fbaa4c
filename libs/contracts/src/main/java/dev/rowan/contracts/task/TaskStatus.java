package dev.rowan.contracts.task;

import org.jspecify.annotations.Nullable;

/**
 * What is known of a task. Times are epoch milliseconds.
 *
 * @param durationMillis -1 until the task has ended
 * @param host with {@code port}, the worker that has or last had the task
 */
public record TaskStatus(
        String id,
        String type,
        String table,
        TaskState state,
        long createdAt,
        long durationMillis,
        @Nullable String host,
        int port,
        @Nullable String error,
        TaskProgress progress,
        int segmentsPublished) {}
